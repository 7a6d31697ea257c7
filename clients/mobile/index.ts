// Android runs this with no screen for a push in the background, so its task is defined first.
import "./src/platform/badge-task";
import "expo-router/entry";
