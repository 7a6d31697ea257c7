// Keeping the screen on. A phone that locks itself would end a search, or pause a match.

/** Returns the switch. Where the browser has no such lock, or refuses it, the phone locks as usual. */
export function screenLock() {
  /** @type {Promise<WakeLockSentinel | void> | undefined} */
  let lock;
  /** @param {boolean} awake */
  return (awake) => {
    if (awake) lock ??= navigator.wakeLock?.request("screen").catch(() => {});
    else {
      lock?.then((held) => held?.release());
      lock = undefined;
    }
  };
}
