import { Annotations, Duration, TimeZone } from "aws-cdk-lib";
import type { IFunction } from "aws-cdk-lib/aws-lambda";
import {
  ContextAttribute,
  Schedule,
  ScheduleExpression,
  ScheduleTargetInput,
  TimeWindow,
} from "aws-cdk-lib/aws-scheduler";
import { StepFunctionsStartExecution } from "aws-cdk-lib/aws-scheduler-targets";
import * as sfn from "aws-cdk-lib/aws-stepfunctions";
import { Construct } from "constructs";
import { heartbeatSecret } from "../../functions/jobs/heartbeat.js";
import { describeSchedule } from "../../functions/jobs/schedule-text.js";
import type { JobSpec } from "../../functions/jobs/spec.js";
import { cronOf, WATCHDOG_PERIOD } from "../../functions/jobs/timetable.js";
import { validateJob } from "../../functions/jobs/validate.js";
import { machineName } from "../../functions/platform/names.js";
import { addBackstop } from "./backstop.js";
import type { JobMonitor } from "./job-monitor.js";
import { backoff, FINAL_ERROR, invoke, ownStep } from "./states.js";

export interface JobMachineProps {
  monitor: JobMonitor;
  spec: JobSpec;
  /** Makes the states between Lock and Log. */
  work(scope: Construct): sfn.IChainable;
  /** Set if the work's states retry for themselves, so that it is not retried as a whole. */
  retriesItself?: boolean;
  /** Set if the work can end with `FINAL_ERROR`. */
  mayGiveUp?: boolean;
  verify?: IFunction;
}

const describeJob = (spec: JobSpec) =>
  spec.description ? `${spec.description} (${describeSchedule(spec)})` : describeSchedule(spec);

function definitionOf(
  scope: Construct,
  { monitor, spec, work, retriesItself, mayGiveUp, verify }: JobMachineProps,
): sfn.IChainable {
  const input = sfn.JsonPath.entirePayload;
  const payload = sfn.TaskInput.fromObject({ job: spec, input, execution: sfn.JsonPath.executionId });
  const lock = ownStep(scope, "Lock", monitor.lock.lambda, 60, { payload });
  const log = ownStep(scope, "Log", monitor.log.lambda, 60);
  log.next(
    new sfn.Choice(scope, "Failed?")
      .when(
        sfn.Condition.stringEquals("$.status", "failed"),
        new sfn.Fail(scope, "Failed", { error: "JobFailed", causePath: "$.line" }),
      )
      .otherwise(new sfn.Succeed(scope, "Finished")),
  );

  const guarded = new sfn.Parallel(scope, "Work", { inputPath: "$.run", resultPath: "$.results" }).branch(work(scope));
  if (mayGiveUp) guarded.addRetry({ errors: [FINAL_ERROR], maxAttempts: 0 });
  const verification =
    verify &&
    invoke(scope, "Verify output", verify, spec.timeoutSeconds, {
      payload: sfn.TaskInput.fromObject({ "run.$": "$.run", "result.$": "$.results[0]" }),
      resultPath: "$.verification",
    });
  for (const state of verification ? [guarded, verification] : [guarded]) {
    if (spec.retries > 0 && !retriesItself) state.addRetry(backoff([sfn.Errors.ALL], spec.retries));
    state.addCatch(log, { resultPath: "$.error" });
  }
  (verification ? guarded.next(verification) : guarded).next(log);
  lock.next(new sfn.Choice(scope, "Refused?").when(sfn.Condition.isPresent("$.outcome"), log).otherwise(guarded));
  if ("cron" in spec.schedule) return lock;

  const wait = new sfn.Wait(scope, "Wait until due", { time: sfn.WaitTime.timestampPath("$.waitUntil") }).next(lock);
  return new sfn.Choice(scope, "Early?").when(sfn.Condition.isPresent("$.waitUntil"), wait).otherwise(lock);
}

/** A job's state machine, Lock ... Log, with its schedule and alarm. ScheduledJob and the publisher are built on it. */
export class JobMachine extends Construct {
  readonly stateMachine: sfn.StateMachine;

  constructor(scope: Construct, id: string, props: JobMachineProps) {
    super(scope, id);
    const { monitor, spec } = props;
    validateJob(spec, Date.now());
    this.stateMachine = new sfn.StateMachine(this, "Machine", {
      stateMachineName: machineName(monitor.environmentName, spec.name),
      comment: describeJob(spec),
      definitionBody: sfn.DefinitionBody.fromChainable(definitionOf(this, props)),
      timeout: Duration.seconds(spec.runSeconds + ("cron" in spec.schedule ? 0 : WATCHDOG_PERIOD / 1000)),
    });
    monitor.watch(this, spec, this.stateMachine);
    if ("cron" in spec.schedule) this.addSchedule(monitor, spec, spec.schedule.cron);
    if (spec.overlap === "replace") monitor.lock.allow(["states:StopExecution"], [monitor.executionsArn(spec.name)]);
    for (const step of spec.heartbeat ? [monitor.lock, monitor.log] : []) {
      monitor.grantParameters(step.lambda, [heartbeatSecret(spec.name)]);
    }
    addBackstop(this, monitor, spec.name, this.stateMachine);
  }

  private addSchedule(monitor: JobMonitor, spec: JobSpec, expression: string): void {
    const cron = cronOf(expression, spec.timeZone);
    const skipped = cron.skippedByDaylightSaving(Date.now());
    if (skipped) {
      const message = `"${spec.name}" will not run at ${skipped}, a time that daylight saving skips. Choose another hour, or UTC.`;
      Annotations.of(this).addWarningV2("dawnpost:daylightSaving", message);
    }
    const delayMinutes = Math.floor(spec.randomDelaySeconds / 60);
    new Schedule(this, "Schedule", {
      scheduleName: machineName(monitor.environmentName, spec.name),
      description: describeJob(spec).slice(0, 512),
      schedule: ScheduleExpression.expression(cron.scheduler, TimeZone.of(spec.timeZone)),
      timeWindow: delayMinutes ? TimeWindow.flexible(Duration.minutes(delayMinutes)) : TimeWindow.off(),
      target: new StepFunctionsStartExecution(this.stateMachine, {
        input: ScheduleTargetInput.fromObject({ scheduledTime: ContextAttribute.scheduledTime }),
        deadLetterQueue: monitor.deadLetters,
        maxEventAge: Duration.hours(1),
        retryAttempts: 10,
      }),
    });
  }
}
