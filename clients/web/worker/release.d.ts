/** Written by `dealt_web.installing.worker`. */
declare const RELEASE: { name: string; files: string[]; page: string; headers: Record<string, string> };

/** A web push's payload. */
interface Push {
  id: string;
  player: string;
  table: string | null;
  title: string;
  body: string;
  lang: string;
  url: string;
  badge: number;
  silent: boolean;
}
