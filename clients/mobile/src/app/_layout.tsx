export { Root as default } from "@/features/shell/root";
export { Broken as ErrorBoundary } from "@/features/shell/stops";

/** A link or a push that starts the app still has home under it. */
export const unstable_settings = { anchor: "index" };
