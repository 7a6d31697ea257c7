export { DealtError } from "./sdk.js";
