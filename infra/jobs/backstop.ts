import { Duration } from "aws-cdk-lib";
import { MathExpression } from "aws-cdk-lib/aws-cloudwatch";
import type { StateMachine } from "aws-cdk-lib/aws-stepfunctions";
import type { Construct } from "constructs";
import { REPORTED_METRIC } from "../../functions/jobs/metrics.js";
import type { JobMonitor } from "./job-monitor.js";

/**
 * The alarm for an execution that ended badly, when the job has reported no failure in the 15 minutes since. The
 * running sum carries the ending into the later periods, which gives the watchdog time to tell. A report outweighs any
 * number of endings, since one alert may stand for many.
 */
export function addBackstop(scope: Construct, monitor: JobMonitor, job: string, machine: StateMachine): void {
  const endings = "FILL(failed, 0) + FILL(timedOut, 0) + FILL(aborted, 0)";
  monitor.alerting.alarm(scope, "Alarm", {
    metric: new MathExpression({
      expression: `RUNNING_SUM(${endings} - 1000 * FILL(reported, 0))`,
      usingMetrics: {
        failed: machine.metricFailed(),
        timedOut: machine.metricTimedOut(),
        aborted: machine.metricAborted(),
        reported: monitor.dashboard.jobMetric(job, REPORTED_METRIC, { statistic: "Sum" }),
      },
      period: Duration.minutes(5),
    }),
    when: "seen",
    periods: 4,
    meaning: `An execution of "${job}" failed, timed out or was stopped, and the job could not report it.`,
    runbook: "Execution failed",
  });
}
