export { MatchScreen as default } from "@/features/crapette/match-screen";
