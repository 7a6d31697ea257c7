// Only Android needs one.
export {};
