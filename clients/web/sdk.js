// The SDK, under a short path.

export * from "../sdk/src/index.js";
