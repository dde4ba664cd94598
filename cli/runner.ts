import { readFileSync } from "node:fs";
import { StateMachine } from "aws-local-stepfunctions";
import { failed } from "../functions/jobs/outcome.js";
import type { JobSpec } from "../functions/jobs/spec.js";
import { messageOf } from "../functions/platform/errors.js";
import type { Handler } from "../functions/platform/handler.js";
import { packagePath } from "../functions/platform/package.js";
import type { JobPlatform, Platform } from "../functions/platform/seams.js";

export type Definition = ConstructorParameters<typeof StateMachine>[0];
type Overrides = NonNullable<NonNullable<Parameters<StateMachine["run"]>[1]>["overrides"]>;
type HandlerFactory = (connect: () => Promise<Platform>) => Handler<never, unknown>;

/** The same handlers as on AWS, by the name of their state. */
const HANDLERS: Record<string, () => Promise<HandlerFactory>> = {
  Lock: async () => (await import("../functions/jobs/handlers.js")).lock,
  Log: async () => (await import("../functions/jobs/handlers.js")).log,
  Pick: async () => (await import("../functions/pipeline/steps/pick.js")).pick,
  Write: async () => (await import("../functions/pipeline/steps/write.js")).write,
  Check: async () => (await import("../functions/pipeline/steps/check.js")).check,
  Build: async () => (await import("../functions/pipeline/steps/build.js")).build,
  Deploy: async () => (await import("../functions/pipeline/steps/deploy.js")).deploy,
  Verify: async () => (await import("../functions/pipeline/steps/verify.js")).verify,
  Consume: async () => (await import("../functions/pipeline/steps/consume.js")).consume,
  Digest: async () => (await import("../functions/pipeline/digest.js")).digest,
  SiteCheck: async () => (await import("../functions/pipeline/site-check.js")).siteCheck,
};

// The engine uses this, and Node 20 lacks it.
(Promise as { withResolvers?: unknown }).withResolvers ??= () => {
  const resolvers = {};
  const promise = new Promise((resolve, reject) => Object.assign(resolvers, { resolve, reject }));
  return { promise, ...resolvers };
};

export interface States {
  States: Record<
    string,
    { Type: string; TimeoutSeconds?: number; Retry?: { MaxAttempts?: number }[]; Branches?: States[] }
  >;
}

export const statesIn = ({ States }: States): [string, States["States"][string]][] =>
  Object.entries(States).flatMap((state) => [state, ...(state[1].Branches ?? []).flatMap(statesIn)]);

/** The definition that the CDK code produces for a job, as the build stored it. */
export const definitionOf = (job: string): Definition & States =>
  JSON.parse(readFileSync(packagePath("dist/machines.json"), "utf8"))[job];

export interface Execution {
  /** A whole `Platform` for the site's jobs. Lock and Log need no site. */
  platform: JobPlatform;
  spec: JobSpec;
  input: object;
  id: string;
  signal: AbortSignal;
}

/** A handler for each of the job's tasks. States are JSON between steps, as on AWS. */
export function handlersFor(definition: States, { platform, spec }: Pick<Execution, "platform" | "spec">) {
  const tasks = statesIn(definition).flatMap(([name, { TimeoutSeconds = 60 }]) => {
    const load = HANDLERS[name];
    if (!load) return [];
    async function task(state: unknown) {
      const handler = (await (load as () => Promise<HandlerFactory>)())(async () => platform as Platform);
      // The stored definition has the default schedule. This site's settings take its place.
      const event = name === "Lock" ? { ...(state as object), job: spec } : state;
      const result = await handler(event as never, { getRemainingTimeInMillis: () => (TimeoutSeconds - 10) * 1000 });
      return JSON.parse(JSON.stringify(result));
    }
    return [[name, task] as const];
  });
  return Object.fromEntries(tasks);
}

/** Runs a state machine in this process, and gives its outcome line. */
export async function execute(
  { input, id, signal }: Pick<Execution, "input" | "id" | "signal">,
  definition: Definition,
  overrides: Overrides,
): Promise<string> {
  const machine = new StateMachine(definition, { validationOptions: { noValidate: true } });
  // The engine would retry a stopped branch.
  const tasks = Object.entries(overrides.taskResourceLocalHandlers ?? {}).map(([name, task]) => [
    name,
    (state: Parameters<typeof task>[0]) => (signal.aborted ? Promise.reject(signal.reason) : task(state)),
  ]);
  const execution = machine.run(JSON.parse(JSON.stringify(input)), {
    context: { Execution: { Id: id } },
    overrides: { ...overrides, taskResourceLocalHandlers: Object.fromEntries(tasks) },
  });
  signal.addEventListener("abort", execution.abort);
  try {
    return ((await execution.result) as { line: string }).line;
  } catch (error) {
    const cause = (error as Error).cause as Error | undefined;
    return cause?.name === "JobFailed" ? cause.message : failed(messageOf(cause ?? error)).line;
  }
}

export function runMachine(execution: Execution): Promise<string> {
  const definition = definitionOf(execution.spec.name);
  return execute(execution, definition, { taskResourceLocalHandlers: handlersFor(definition, execution) });
}
