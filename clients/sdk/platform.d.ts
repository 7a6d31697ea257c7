// All that the SDK may expect of the platform, beyond the language itself.

declare function setTimeout(then: () => unknown, ms: number): number;
declare function clearTimeout(timer: number | undefined): void;
declare class AbortController {
  signal: unknown;
  abort(): void;
}
declare var fetch: (url: string, init: any) => Promise<any>;
declare var WebSocket: new (url: string) => any;
