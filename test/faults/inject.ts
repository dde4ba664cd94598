import { TransientError } from "../../functions/platform/errors.js";
import { errorReply } from "../support/model-server.js";

export class Refused extends Error {}

const WRITES = /^(PutItem|PutParameter|DeleteParameter|StartExecution|StopExecution)$/;

/** The side effect that an AWS request has, if any. */
function effectOf({ service, method, url, headers, body }) {
  const action = headers["x-amz-target"]?.split(".")[1];
  if (action) return WRITES.test(action) && `${action} ${JSON.parse(body).Item?.pk.S ?? ""}`.trim();
  if (method === "GET" || method === "HEAD") return false;
  if (service !== "s3") return service;
  if (method === "POST") return `DELETE ${url.split(/[/?]/)[1]}/${/<Key>(.*?)</.exec(body)[1]}`;
  return `${headers["x-amz-copy-source"] ? "COPY" : method} ${url.slice(1).split("?")[0]}`;
}

function tapRequests(world, effect) {
  world.aws.intercept = (request, pass) => {
    const name = effectOf(request);
    // With no answer the connection is cut, and the SDK tries again.
    return name ? effect(name, pass).catch((error) => (error instanceof Refused ? [403, ""] : undefined)) : pass();
  };
}

const READS = /^(list|get|getStream|stat|query|state|ended|idle)$/;

function tapSeams(world, effect) {
  for (const seam of ["files", "publicFiles", "ledger", "parameters", "messages", "executions"]) {
    world.platform[seam] = new Proxy(world.platform[seam], {
      get:
        (real, method: string) =>
        (...args) => {
          const call = () => real[method](...args);
          const [subject] = [args[0]].flat();
          return READS.test(method) ? call() : effect(`${seam}.${method} ${subject?.subject ?? subject}`, call);
        },
    });
  }
}

/**
 * Passes every side effect of a world through one place: HTTP requests on AWS, the seams on one machine, model calls,
 * and each step as a whole. `arm` makes one of the coming effects go wrong:
 *
 * - `die`: neither it nor anything later happens, not even a Catch, until `disarm`.
 * - `lose`: it happens, and its reply is lost.
 * - `refuse`: it fails for good, and the run goes on to its Catch.
 * - `stall`: it hangs in flight until `wake`.
 */
export function injector(world, answer) {
  let fault: { mode?: string; at?: number; onStall?: (wake: () => void) => void } = {};
  const tap = {
    effects: [] as string[],
    /** The effect that went wrong. */
    hit: undefined as string | undefined,
    arm(mode?: string, at?: number, onStall?) {
      fault = { mode, at, onStall };
      Object.assign(tap, { effects: [], hit: undefined });
    },
    disarm() {
      fault = {};
    },
    effect,
  };

  async function effect(name, perform) {
    if (fault.mode === "die" && tap.hit) throw new Refused("dead");
    // A write that changes nothing is left out, as a renewal in the same millisecond would be.
    world.advance(1);
    if (tap.effects.push(name) - 1 !== fault.at) return perform();
    tap.hit = name;
    if (fault.mode === "stall") {
      // A write lands late. A model call is paid for at once, and its reply comes late.
      const early = name.startsWith("model ") && Promise.resolve(perform());
      await new Promise<void>((wake) => fault.onStall?.(wake));
      return early || perform();
    }
    if (fault.mode !== "lose") throw new Refused(`${name} was refused`);
    await perform();
    throw new TransientError("The reply was lost.");
  }

  (world.aws ? tapRequests : tapSeams)(world, effect);
  world.around = (step, call) => effect(`step ${step}`, call);
  world.model.reply = (request) =>
    effect(`model ${request.kind}`, () => answer(request)).catch((error) =>
      errorReply(error instanceof Refused ? "AccessDeniedException" : "InternalServerException"),
    );
  return tap;
}
