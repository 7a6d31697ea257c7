// The API's types are in api.d.ts, beside this file.

export {};
