export { LinkScreen as default } from "@/features/account/link-code";
