export { TableScreen as default } from "@/features/dealt/table-screen";
