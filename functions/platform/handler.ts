import { setTimeout as sleep } from "node:timers/promises";
import middy from "@middy/core";
import { codeOf, messageOf, TransientError } from "./errors.js";
import { RunLogger } from "./log.js";
import type { JobPlatform, LogContext } from "./seams.js";

export interface Invocation<P> {
  platform: P;
  log: RunLogger;
  /** Fires shortly before the function's time is up. */
  signal: AbortSignal;
}

export type Handler<E, R> = (event: E, context: { getRemainingTimeInMillis(): number }) => Promise<R>;

const NETWORK_CODES = /^(ECONN(RESET|REFUSED|ABORTED)|EPIPE|ETIMEDOUT|EAI_AGAIN|E(NET|HOST)UNREACH)$/;
const BUSY_NAMES = /Throttl|Timeout|SlowDown|TooMany|ThroughputExceeded|RequestLimitExceeded/;
const DISK_FULL = "The disk is full. Nothing is lost: free some space, and the next run finishes the work.";

function isTransient(error: Error & { $metadata?: { httpStatusCode?: number } }): boolean {
  const status = error.$metadata?.httpStatusCode ?? 0;
  return status >= 500 || status === 429 || BUSY_NAMES.test(error.name) || NETWORK_CODES.test(codeOf(error) ?? "");
}

/** The step's signal has just fired. Work that heeds it knows what it was waiting for, and gets a moment to say so. */
async function failForTime(step: string): Promise<never> {
  await sleep(500);
  throw new TransientError(`${step} ran out of time. Nothing is lost, and the next run goes on from there.`);
}

/**
 * A Lambda handler around a plain function, for whichever home `connect` gives. It logs the step, and names passing
 * faults `TransientError` so that the state machine retries those and no others.
 */
export function handlerFor<P extends JobPlatform, E, R>(
  step: string,
  contextOf: (event: E) => LogContext,
  work: (event: E, invocation: Invocation<P>) => Promise<R>,
): (connect: () => Promise<P>) => Handler<E, R> {
  return (connect) => {
    const handler = middy<E, R>({ timeoutEarlyInMillis: 2000, timeoutEarlyResponse: () => failForTime(step) })
      .onError((request) => {
        const cause = request.error;
        if (cause && isTransient(cause)) request.error = new TransientError(`${step}: ${messageOf(cause)}`, { cause });
        else if (/^(ENOSPC|EDQUOT)$/.test(codeOf(cause) ?? "")) request.error = new Error(DISK_FULL, { cause });
      })
      .handler(async (event, _context, { signal }) => {
        const platform = await connect();
        const log = new RunLogger(platform, contextOf(event));
        log.info(step);
        try {
          return await work(event, { platform, log, signal });
        } catch (error) {
          log.error(`${step}: ${messageOf(error)}`, { status: "error" });
          throw error;
        }
      });
    return handler as unknown as Handler<E, R>;
  };
}
