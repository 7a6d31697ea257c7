// The ways into an account that exists.

export { signInButton } from "../session.js";
