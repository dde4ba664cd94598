import { Logger, type LogItem } from "@aws-lambda-powertools/logger";
import { metricNamespace } from "./names.js";
import type { JobPlatform, LogContext } from "./seams.js";

export class RunLogger extends Logger {
  constructor(
    private readonly home: Pick<JobPlatform, "env" | "writeLog">,
    { job_name, run_id, started_at }: LogContext,
  ) {
    super({
      serviceName: "dawnpost",
      logLevel: "INFO",
      persistentKeys: { job_name, run_id, started_at, status: "running" },
    });
  }

  protected override printLog(level: number, item: LogItem): void {
    if (!this.home.writeLog) {
      super.printLog(level, item);
      return;
    }
    item.prepareForPrint();
    this.home.writeLog(JSON.stringify(item.getAttributes()));
  }

  /** Writes CloudWatch metrics as a log line in the embedded format, per job unless `job` is left out. */
  metrics(values: Record<string, number | undefined>, job?: string, at = Date.now()): void {
    if (!this.home.env) return;
    const names = Object.keys(values).filter((name) => values[name] !== undefined);
    const directive = {
      Namespace: metricNamespace(this.home.env),
      Dimensions: [job ? ["Job"] : []],
      Metrics: names.map((Name) => ({ Name })),
    };
    this.info("metrics", { ...values, Job: job, _aws: { Timestamp: at, CloudWatchMetrics: [directive] } });
  }
}
