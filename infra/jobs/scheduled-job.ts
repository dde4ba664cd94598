import type { Duration } from "aws-cdk-lib";
import { CfnFunction, type IFunction, Function as LambdaFunction } from "aws-cdk-lib/aws-lambda";
import type { IChainable } from "aws-cdk-lib/aws-stepfunctions";
import type { Construct } from "constructs";
import { batchGroup } from "../../functions/jobs/batch.js";
import { defineJob, type JobSpec } from "../../functions/jobs/spec.js";
import { UsageError } from "../../functions/platform/errors.js";
import { oneLine } from "../../functions/platform/text.js";
import { addChainMachine, chainAttempt } from "./chain.js";
import { containerAttempt, type FargateTask } from "./container.js";
import { JobMachine } from "./job-machine.js";
import type { JobMonitor } from "./job-monitor.js";
import { invoke } from "./states.js";
import { STOP_SECONDS } from "./stop-containers.js";

const MAX_FUNCTION_SECONDS = 900;

export interface ScheduledJobProps {
  monitor: JobMonitor;
  /** Names the lock, the state machine and the job in the CLI. */
  name: string;
  /** What it is for, in up to 300 characters. */
  description?: string;
  /** Five-field cron or Scheduler's `cron(...)`, or an interval of 5 minutes or more. */
  schedule: { cron: string; timeZone: string } | { every: Duration; from: "start" | "finish" };
  /** The work, as a function. It is given a `JobRun` and may return a `JobResult`. */
  handler?: IFunction;
  /** The work, as states. The first is given a `JobRun`, and the last may give a `JobResult`. */
  chain?: IChainable;
  /** The work, as a container on Fargate, which has succeeded if it exits 0. */
  task?: FargateTask;
  expectedDuration: Duration;
  /** Whether doing the work twice is safe. Retries need it. */
  idempotent?: boolean;
  /** For one attempt. @default the handler's own, or else 3 times the expected duration, for a handler 15 minutes at most */
  timeout?: Duration;
  /** The handler's memory. @default the handler's own */
  memoryMb?: number;
  /** @default 3 if it is idempotent, and otherwise 0 */
  retries?: number;
  /** How many runs in a row must fail before an alert. @default 1 */
  alertAfter?: number;
  /** @default "forbid" */
  overlap?: "forbid" | "replace" | "allow";
  /** @default "catch-up" */
  missed?: "catch-up" | "none";
  /** How late a scheduled run may start. @default until the next one is due */
  startingDeadline?: Duration;
  /** Starts up to this much later. For a cron schedule it counts in whole minutes. */
  randomDelay?: Duration;
  /** The local time, such as "09:00", by which there must be valid output. */
  deadline?: string;
  /** Judges the output. It is given `{ run, result }`, and the run fails unless it returns `{ valid: true }`. */
  verify?: IFunction;
  /** Pings the URL in the parameter `/dawnpost/<environment>/secrets/heartbeat-<name>`. */
  heartbeat?: "healthchecks" | "cronitor";
  /** Lets the handler call `processBatch` from `dawnpost/job`. */
  batches?: boolean;
}

function timeoutSecondsOf({ timeout, handler, expectedDuration }: ScheduledJobProps): number | undefined {
  if (timeout || !handler) return timeout?.toSeconds();
  const own = handler instanceof LambdaFunction ? handler.timeout : undefined;
  return own?.toSeconds() ?? Math.min(MAX_FUNCTION_SECONDS, 3 * expectedDuration.toSeconds());
}

/** CloudFormation would act on {{resolve:...}} in a description. */
const asPlainText = (text: string) => oneLine(text).replace(/\{(?=\{)/g, "{ ");

function specOf(props: ScheduledJobProps): JobSpec {
  const { name, description, schedule, retries, alertAfter, overlap, missed, deadline, heartbeat } = props;
  const options = {
    name,
    description: description && asPlainText(description),
    ...("cron" in schedule
      ? { schedule: { cron: schedule.cron }, timeZone: schedule.timeZone }
      : { schedule: { everySeconds: schedule.every.toSeconds(), from: schedule.from }, timeZone: "UTC" }),
    expectedSeconds: props.expectedDuration.toSeconds(),
    timeoutSeconds: timeoutSecondsOf(props),
    randomDelaySeconds: props.randomDelay?.toSeconds(),
    startWithin: props.startingDeadline?.toSeconds(),
    idempotent: props.idempotent ?? false,
    ...{ retries, alertAfter, overlap, missed, deadline, heartbeat },
  };
  return defineJob(options, props.verify ? 2 : 1, props.task ? STOP_SECONDS : 0);
}

function checkWork({ name, handler, chain, task }: ScheduledJobProps, spec: JobSpec): void {
  if ([handler, chain, task].filter(Boolean).length !== 1) {
    throw new UsageError(`Job "${name}": give one of handler, chain and task.`);
  }
  if (handler && Math.max(spec.timeoutSeconds, spec.expectedSeconds) > MAX_FUNCTION_SECONDS) {
    throw new UsageError(`Job "${name}": a function runs 15 minutes at most. For longer work, use a task or a chain.`);
  }
}

/** Gives the handler the job's timeout and memory, and its part of the ledger. */
function fitHandler(
  { monitor, handler, memoryMb, batches, name }: ScheduledJobProps,
  { timeoutSeconds }: JobSpec,
): void {
  const resource = handler?.node.defaultChild;
  if (!(handler instanceof LambdaFunction && resource instanceof CfnFunction)) {
    if (!memoryMb && !batches) return;
    throw new UsageError(`Job "${name}": memoryMb and batches need a handler that this app defines. Remove them.`);
  }
  resource.timeout = timeoutSeconds;
  if (memoryMb) resource.memorySize = memoryMb;
  if (!batches) return;
  handler.addEnvironment("DAWNPOST_ENV", monitor.environmentName);
  monitor.grantParameters(handler, ["monitor"]);
  monitor.grantLedger(handler, [batchGroup(name)]);
}

/** Runs a function, chain or container on a schedule, under a lock, with retries, catch-up and a watchdog. See docs/jobs.md. */
export class ScheduledJob extends JobMachine {
  constructor(scope: Construct, id: string, props: ScheduledJobProps) {
    const { monitor, handler, chain, task, verify } = props;
    const spec = specOf(props);
    checkWork(props, spec);
    function work(job: Construct): IChainable {
      if (handler) return invoke(job, "Run", handler, spec.timeoutSeconds);
      return task ? containerAttempt(job, task, spec) : chainAttempt(job, monitor, spec);
    }
    super(scope, id, { monitor, spec, work, verify, mayGiveUp: !handler });
    if (chain) addChainMachine(this, { monitor, spec, chain, parent: this.stateMachine });
    fitHandler(props, spec);
  }
}
