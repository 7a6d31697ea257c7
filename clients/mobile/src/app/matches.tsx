export { HistoryScreen as default } from "@/features/crapette/history-screen";
