// Errors, and the rules for retrying.

/** @import { Command, FieldError } from "../mastermind-types.js" */

/** A refusal by the server, or (with `status` 0) a failure to reach it. Branch on `code`. */
export class ApiError extends Error {
  /**
   * @param {{status: number, code: string, detail: string, retry_after?: number | null,
   *   errors?: FieldError[]}} problem
   */
  constructor({ status, code, detail, retry_after, errors = [] }) {
    super(detail);
    this.name = "ApiError";
    this.status = status;
    this.code = code;
    this.errors = errors;
    /** Seconds that the server asked us to wait, or 0. */
    this.retryAfter = retry_after ?? 0;
  }

  /** Whether the same request is likely to succeed in a moment. */
  get temporary() {
    return [0, 429, 502, 503, 504].includes(this.status) && this.retryAfter <= 30;
  }
}

/** An error of the module's own, not the server's. @type {(code: string, detail: string) => ApiError} */
export const localError = (code, detail) => new ApiError({ status: 0, code, detail });

/** Ends early if `signal` aborts. @type {(ms: number, signal?: AbortSignal) => Promise<void>} */
export const sleep = (ms, signal) =>
  new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, signal?.aborted ? 0 : ms);
    signal?.addEventListener("abort", wake);
  });

/**
 * Milliseconds to wait before a retry. The jitter keeps clients from all returning at once after a restart.
 * @type {(failures: number, error?: ApiError | null) => number}
 */
export function backOff(failures, error) {
  const ceiling = Math.min(5000, 400 * 2 ** failures);
  return (error?.retryAfter ?? 0) * 1000 + ceiling * (0.5 + Math.random() / 2);
}

/**
 * How long a command may go unanswered before it is tried on another connection. After an outage the server
 * gives players a minute to reconnect, and several tries must fit in that minute.
 */
export const REPLY_TIMEOUT_MS = 8000;

/** A second `kick` could remove the next guest. Every other command is safe to repeat. */
export const isRepeatable = (/** @type {Command} */ command) => command !== "kick";
