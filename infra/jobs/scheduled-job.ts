import type { Duration } from "aws-cdk-lib";
import { CfnFunction, type IFunction, Function as LambdaFunction } from "aws-cdk-lib/aws-lambda";
import type { IChainable } from "aws-cdk-lib/aws-stepfunctions";
import type { Construct } from "constructs";
import { batchGroup } from "../../functions/jobs/batch.js";
import { defineJob, type JobSpec } from "../../functions/jobs/spec.js";
import { UsageError } from "../../functions/platform/errors.js";
import { JobMachine } from "./job-machine.js";
import type { JobMonitor } from "./job-monitor.js";
import { invoke } from "./states.js";

export interface ScheduledJobProps {
  monitor: JobMonitor;
  /** Names the lock, the state machine and the job in the CLI. */
  name: string;
  /** Five-field cron or Scheduler's `cron(...)`, or an interval of 5 minutes or more. */
  schedule: { cron: string; timeZone: string } | { every: Duration; from: "start" | "finish" };
  /** The work, as a function. It is given a `JobRun` and may return a `JobResult`. */
  handler?: IFunction;
  /** The work, as states. The first is given a `JobRun`, and the last may give a `JobResult`. */
  chain?: IChainable;
  expectedDuration: Duration;
  /** Whether doing the work twice is safe. Retries need it. */
  idempotent?: boolean;
  /** For one attempt. @default the handler's own, or else 3 times the expected duration, 15 minutes at most */
  timeout?: Duration;
  /** The handler's memory. @default the handler's own */
  memoryMb?: number;
  /** @default 3 */
  retries?: number;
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

function specOf(props: ScheduledJobProps): JobSpec {
  const { name, schedule, handler, retries, overlap, missed, deadline, heartbeat } = props;
  const timeout = props.timeout ?? (handler instanceof LambdaFunction ? handler.timeout : undefined);
  const options = {
    name,
    ...("cron" in schedule
      ? { schedule: { cron: schedule.cron }, timeZone: schedule.timeZone }
      : { schedule: { everySeconds: schedule.every.toSeconds(), from: schedule.from }, timeZone: "UTC" }),
    expectedSeconds: props.expectedDuration.toSeconds(),
    timeoutSeconds: timeout?.toSeconds(),
    randomDelaySeconds: props.randomDelay?.toSeconds(),
    startWithin: props.startingDeadline?.toSeconds(),
    idempotent: props.idempotent ?? false,
    ...{ retries, overlap, missed, deadline, heartbeat },
  };
  return defineJob(options, props.verify ? 2 : 1);
}

/** Gives the handler the job's timeout and memory, and its part of the ledger. */
function fitHandler(
  { monitor, handler, memoryMb, batches, name }: ScheduledJobProps,
  { timeoutSeconds }: JobSpec,
): void {
  const resource = handler?.node.defaultChild;
  if (handler && timeoutSeconds > 900)
    throw new UsageError(`Job "${name}": a function runs 15 minutes at most. Lower the timeout, or use a chain.`);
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

/** Runs a function or chain on a schedule, under a lock, with retries, catch-up and a watchdog. See docs/jobs.md. */
export class ScheduledJob extends JobMachine {
  constructor(scope: Construct, id: string, props: ScheduledJobProps) {
    const { monitor, handler, chain, verify } = props;
    const spec = specOf(props);
    function work(job: Construct): IChainable {
      if (chain && !handler) return chain;
      if (handler && !chain) return invoke(job, "Run", handler, spec.timeoutSeconds);
      throw new UsageError(`Job "${spec.name}": give either a handler or a chain.`);
    }
    super(scope, id, { monitor, spec, work, verify });
    fitHandler(props, spec);
  }
}
