export { NewTableScreen as default } from "@/features/dealt/new-table-screen";
