// What a request or a frame fails with.

export class DealtError extends Error {
  /**
   * @param {{ code: string, status?: number, detail?: string, field?: string, reason?: string, until?: string, appeal?: string }} problem
   * @param {number} [retryAfter]
   */
  constructor({ code, status = 0, detail = "", field, reason, until, appeal }, retryAfter) {
    super(detail || code);
    /** One of the API's codes, or "network" when the API gave no answer. */
    this.code = code;
    this.status = status;
    /** In the player's language. Empty for "network". */
    this.detail = detail;
    this.field = field;
    /** These three come with "banned": why, until when, and how to appeal. */
    this.reason = reason;
    this.until = until;
    this.appeal = appeal;
    /** In seconds. */
    this.retryAfter = retryAfter;
    /** Whether an earlier try of the same request went unanswered, and so may have landed. */
    this.retried = false;
  }
}

/** Whether asking again later may work. @param {unknown} error */
export const isPassing = (error) =>
  error instanceof DealtError && (error.code === "network" || error.status === 429 || error.status >= 500);

/** Whether the session has ended. @param {unknown} error */
export const hasEnded = (error) => error instanceof DealtError && error.status === 401;
