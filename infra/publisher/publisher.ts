import { Duration } from "aws-cdk-lib";
import { MathExpression } from "aws-cdk-lib/aws-cloudwatch";
import { FunctionUrlAuthType } from "aws-cdk-lib/aws-lambda";
import type { Bucket } from "aws-cdk-lib/aws-s3";
import { Construct } from "constructs";
import type { JobSpec } from "../../functions/jobs/spec.js";
import { upcoming } from "../../functions/jobs/validate.js";
import { WATCHDOG_METRIC } from "../../functions/jobs/watchdog.js";
import { STEP_SECONDS, siteJobs } from "../../functions/pipeline/jobs.js";
import type { StepName } from "../../functions/pipeline/next-step.js";
import { refuseJobsOnAws } from "../../functions/platform/job-settings.js";
import type { SiteResources } from "../../functions/platform/names.js";
import { hasDesk, parseSettings, type SettingsInput } from "../../functions/platform/settings.js";
import { DAY } from "../../functions/platform/time.js";
import { targetNeedsOf } from "../../functions/targets/needs.js";
import { JobMachine } from "../jobs/job-machine.js";
import type { JobMonitor } from "../jobs/job-monitor.js";
import { recordParameter } from "../jobs/parameter.js";
import { invoke } from "../jobs/states.js";
import { type Entry, grantAccess } from "./access.js";
import { Hosting } from "./hosting.js";
import { contentBucket } from "./storage.js";
import { publishingSteps } from "./workflow.js";

export interface PublisherProps {
  /** A monitor has one publisher at most. */
  monitor: JobMonitor;
  /** As in dawnpost.yaml. Who gets alerts is the monitor's business. */
  settings: SettingsInput;
}

/** The functions that read documents, or hold a whole site or repository, get more than the others. */
const LARGE: Entry[] = ["pick", "check", "build", "deploy", "digest", "site-check", "review"];

/** The daily publisher with its site, its desk, the weekly digest and the site check. */
export class Publisher extends Construct {
  readonly contentBucket: Bucket;
  /** Unset if the target hosts the site itself. */
  readonly hosting?: Hosting;
  readonly siteUrl: string;

  constructor(scope: Construct, id: string, props: PublisherProps) {
    super(scope, id);
    const { monitor } = props;
    refuseJobsOnAws(props.settings);
    const settings = parseSettings(props.settings, "settings");
    this.contentBucket = contentBucket(this);
    this.hosting = targetNeedsOf(settings).hosting ? new Hosting(this, "Hosting", settings) : undefined;
    this.siteUrl = this.hosting?.url ?? settings.site.url ?? "";
    const addFunction = (name: string, entry: Entry, seconds: number) => {
      const added = monitor.addFunction(name, entry, seconds, LARGE.includes(entry) ? 1536 : 512, this);
      grantAccess(added, entry, { monitor, settings, content: this.contentBucket, hosting: this.hosting });
      return added.lambda;
    };

    const [publish, digest, siteCheck] = siteJobs(settings);
    const stepFunction = (step: StepName) => addFunction(step, step.toLowerCase() as Entry, STEP_SECONDS[step]);
    new JobMachine(this, "PublishJob", {
      monitor,
      spec: publish,
      retriesItself: true,
      work: (job) => publishingSteps(job, stepFunction),
    });
    for (const [name, spec] of [
      ["Digest", digest],
      ["SiteCheck", siteCheck],
    ] as const) {
      const handler = addFunction(name, spec.name as Entry, spec.timeoutSeconds);
      new JobMachine(this, `${name}Job`, {
        monitor,
        spec,
        work: (job) => invoke(job, name, handler, spec.timeoutSeconds),
      });
    }

    // It checks a session or a signed link itself, so that the owner needs no AWS login.
    // Under another id it would get another address, and links that were sent would stop working.
    const hasPages = settings.review !== "never" || hasDesk(settings);
    const review = hasPages ? addFunction("Review", "review", 120) : undefined;
    const site: SiteResources = {
      contentBucket: this.contentBucket.bucketName,
      siteBucket: this.hosting?.bucket.bucketName,
      distribution: this.hosting?.distribution.distributionId,
      url: this.siteUrl,
      reviewUrl: review?.addFunctionUrl({ authType: FunctionUrlAuthType.NONE }).url,
    };
    recordParameter(this, "Resources", monitor.environmentName, "site", site);
    recordParameter(this, "Settings", monitor.environmentName, "settings", settings);
    monitor.dashboard.addGraphs({ sources_left: "Sources left", spend_usd: "Model spend this month, in USD" });
    this.addQuietAlarm(monitor, publish);
  }

  /** Skips count as success for the watchdog, so this catches a week of them. An alarm can look back no further. */
  private addQuietAlarm(monitor: JobMonitor, spec: JobSpec): void {
    const times = upcoming(spec, Date.now());
    if (times.some((time, index) => time - (times[index - 1] ?? time) > 6 * DAY)) return;
    monitor.alerting.alarm(this, "QuietAlarm", {
      metric: new MathExpression({
        // Only days with a watchdog count, so that the week before the first deployment does not.
        expression: "IF(FILL(passes, 0) > 0 AND FILL(posts, 0) < 1, 1, 0)",
        usingMetrics: {
          passes: monitor.dashboard.metric(WATCHDOG_METRIC, { statistic: "Sum" }),
          posts: monitor.dashboard.jobMetric(spec.name, "items_processed", { statistic: "Sum" }),
        },
        period: Duration.days(1),
      }),
      when: "seen",
      periods: 7,
      meaning: "Nothing has been published for 7 days.",
      runbook: "Nothing published",
    });
  }
}
