export { InboxScreen as default } from "@/features/notices/inbox-screen";
