export { SequelScreen as default } from "@/features/dealt/new-table-screen";
