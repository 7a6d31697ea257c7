// Stands in for the few parts that the guide uses. Each component is an element of its own name.

export const [Button, ScrollView, Text, View] = ["Button", "ScrollView", "Text", "View"];
export const AppState = { currentState: "active", addEventListener: () => ({ remove() {} }) };
