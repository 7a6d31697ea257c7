export { RecordScreen as default } from "@/features/dealt/record-screen";
