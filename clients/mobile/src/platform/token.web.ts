// A browser has no keychain.
export const tokenStorage = localStorage;
