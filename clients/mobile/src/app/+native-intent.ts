export { routeOfLink as redirectSystemPath } from "@/platform/routes";
