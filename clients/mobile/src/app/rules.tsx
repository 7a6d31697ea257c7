export { RulesScreen as default } from "@/features/home/rules-screen";
