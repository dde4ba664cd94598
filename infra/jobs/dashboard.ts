import { Duration } from "aws-cdk-lib";
import {
  Dashboard,
  GraphWidget,
  type IWidget,
  LogQueryWidget,
  Metric,
  type MetricProps,
  Row,
  SingleValueWidget,
  TextWidget,
} from "aws-cdk-lib/aws-cloudwatch";
import { Construct } from "constructs";
import type { JobMetric } from "../../functions/jobs/metrics.js";
import { describeSchedule } from "../../functions/jobs/schedule-text.js";
import type { JobSpec } from "../../functions/jobs/spec.js";
import { metricNamespace } from "../../functions/platform/names.js";

/** Tiles that are laid out once all are known. `Row.addWidget` would put each below the last, like stairs. */
class Grid implements IWidget {
  readonly width = 24;
  readonly tiles: IWidget[] = [];

  get height(): number {
    return new Row(...this.tiles).height;
  }

  position(x: number, y: number): void {
    new Row(...this.tiles).position(x, y);
  }

  toJson(): unknown[] {
    return this.tiles.flatMap((tile) => tile.toJson());
  }
}

/** One dashboard for all of an environment's jobs. */
export class JobDashboard extends Construct {
  private readonly dashboard: Dashboard;
  private readonly grid = new Grid();
  private readonly durations = new GraphWidget({ title: "Duration in seconds", width: 24 });

  constructor(
    scope: Construct,
    id: string,
    private readonly environmentName: string,
    outcomeLog: string,
  ) {
    super(scope, id);
    this.dashboard = new Dashboard(this, "Dashboard", { defaultInterval: Duration.days(7) });
    const legend = `# dawnpost ${environmentName}\nLast status: **1** succeeded, **0** skipped, **-1** failed.`;
    const outcomes = new LogQueryWidget({
      title: "Recent outcomes",
      width: 24,
      logGroupNames: [outcomeLog],
      queryLines: [
        "fields @timestamp, job_name, message",
        "filter ispresent(outcome)",
        "sort @timestamp desc",
        "limit 50",
      ],
    });
    for (const widget of [
      new TextWidget({ markdown: legend, width: 24, height: 2 }),
      this.grid,
      this.durations,
      outcomes,
    ]) {
      this.dashboard.addWidgets(widget);
    }
  }

  metric(metricName: string, props: Partial<MetricProps> = {}): Metric {
    return new Metric({ namespace: metricNamespace(this.environmentName), metricName, statistic: "Maximum", ...props });
  }

  jobMetric(job: string, name: JobMetric, props: Partial<MetricProps> = {}): Metric {
    return this.metric(name, { dimensionsMap: { Job: job }, ...props });
  }

  addJob(spec: JobSpec): void {
    const { name } = spec;
    const metrics = [
      this.jobMetric(name, "last_status", { label: "Last status", statistic: "Minimum" }),
      this.jobMetric(name, "seconds_since_success", { label: "Seconds since success" }),
    ];
    this.grid.tiles.push(new SingleValueWidget({ title: `${name}: ${describeSchedule(spec)}`, metrics, width: 8 }));
    this.durations.addLeftMetric(
      this.jobMetric(name, "last_duration_seconds", { label: name, period: Duration.hours(1) }),
    );
  }

  addGraphs(graphs: Record<string, string>): void {
    const period = Duration.hours(1);
    this.dashboard.addWidgets(
      ...Object.entries(graphs).map(
        ([name, title]) => new GraphWidget({ title, width: 12, left: [this.metric(name, { period })] }),
      ),
    );
  }
}
