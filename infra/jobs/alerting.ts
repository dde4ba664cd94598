import { Stack } from "aws-cdk-lib";
import { Alarm, type AlarmProps, ComparisonOperator, TreatMissingData } from "aws-cdk-lib/aws-cloudwatch";
import { SnsAction } from "aws-cdk-lib/aws-cloudwatch-actions";
import { PolicyStatement, ServicePrincipal } from "aws-cdk-lib/aws-iam";
import { Topic } from "aws-cdk-lib/aws-sns";
import { EmailSubscription } from "aws-cdk-lib/aws-sns-subscriptions";
import { Construct } from "constructs";
import { UsageError } from "../../functions/platform/errors.js";

export interface Recipients {
  email?: string;
  /** A Slack-compatible URL, or `secret` to read it from the parameter `/dawnpost/<environment>/secrets/webhook`. */
  webhook?: string;
  /** Where your copy of docs/runbook.md is on the web. Alarms link to the installed file by default. */
  runbookUrl?: string;
}

export interface AlarmOptions extends Pick<AlarmProps, "metric"> {
  /** `seen` goes off when the metric is 1 or more; `silent` when it is missing or 0 for all of `periods`. */
  when: "seen" | "silent";
  periods?: number;
  meaning: string;
  /** A heading in docs/runbook.md. */
  runbook: string;
}

/** The topic that carries every message to the owner, and the one way to make an alarm. */
export class Alerting extends Construct {
  readonly topic: Topic;
  private readonly runbookUrl: string;

  constructor(scope: Construct, id: string, alerts: Recipients | "off" | undefined) {
    super(scope, id);
    const recipients = alerts === "off" ? {} : (alerts ?? {});
    if (alerts !== "off" && !recipients.email && !recipients.webhook) {
      throw new UsageError(
        'alerts needs an email or a webhook, or nobody hears of a failure. To go without, set "alerts: off".',
      );
    }
    this.runbookUrl = recipients.runbookUrl ?? "node_modules/dawnpost/docs/runbook.md";
    // No KMS key: alarms cannot publish under the one that AWS manages.
    this.topic = new Topic(this, "Topic", { enforceSSL: true });
    // enforceSSL replaces the default policy, which is what allowed alarms.
    this.topic.addToResourcePolicy(
      new PolicyStatement({
        principals: [new ServicePrincipal("cloudwatch.amazonaws.com")],
        actions: ["sns:Publish"],
        resources: [this.topic.topicArn],
        conditions: { StringEquals: { "aws:SourceAccount": Stack.of(this).account } },
      }),
    );
    if (recipients.email) this.topic.addSubscription(new EmailSubscription(recipients.email));
  }

  alarm(scope: Construct, id: string, { metric, when, periods = 1, meaning, runbook }: AlarmOptions): void {
    const silent = when === "silent";
    const alarm = new Alarm(scope, id, {
      metric,
      threshold: 1,
      evaluationPeriods: periods,
      comparisonOperator: silent
        ? ComparisonOperator.LESS_THAN_THRESHOLD
        : ComparisonOperator.GREATER_THAN_OR_EQUAL_TO_THRESHOLD,
      treatMissingData: silent ? TreatMissingData.BREACHING : TreatMissingData.NOT_BREACHING,
      alarmDescription: `${meaning} Runbook: ${this.runbookUrl}#${runbook.toLowerCase().replaceAll(" ", "-")}`,
    });
    alarm.addAlarmAction(new SnsAction(this.topic));
    alarm.addOkAction(new SnsAction(this.topic));
  }
}
