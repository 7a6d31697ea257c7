// The API's types, which every module may name as `Api.TableView` and so on.

export * from "../sdk/src/api.js";
export as namespace Api;
