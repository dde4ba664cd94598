import { type Duration, Stack } from "aws-cdk-lib";
import {
  Alarm,
  type AlarmProps,
  type CfnAlarm,
  ComparisonOperator,
  TreatMissingData,
} from "aws-cdk-lib/aws-cloudwatch";
import { SnsAction } from "aws-cdk-lib/aws-cloudwatch-actions";
import { PolicyStatement, ServicePrincipal } from "aws-cdk-lib/aws-iam";
import type { IFunction } from "aws-cdk-lib/aws-lambda";
import { type ITopicSubscription, SubscriptionFilter, Topic } from "aws-cdk-lib/aws-sns";
import { EmailSubscription, type SubscriptionProps } from "aws-cdk-lib/aws-sns-subscriptions";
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
  /** How long a new alarm waits for its metric to begin. */
  warmUp?: Duration;
  meaning: string;
  /** A heading in docs/runbook.md. */
  runbook: string;
}

/** The topic that carries every message to the owner, and the one way to make an alarm. */
export class Alerting extends Construct {
  readonly topic: Topic;
  /** Gets each alarm as it goes off, as `topic` does. An alarm's message has no attributes, so it passes no filter there. */
  readonly alarmTopic: Topic;
  private readonly runbookUrl: string;
  private alarmOver?: IFunction;

  constructor(scope: Construct, id: string, alerts: Recipients | "off" | undefined) {
    super(scope, id);
    const recipients = alerts === "off" ? {} : (alerts ?? {});
    if (alerts !== "off" && !recipients.email && !recipients.webhook) {
      throw new UsageError(
        'alerts needs an email or a webhook, or nobody hears of a failure. To go without, set "alerts: off".',
      );
    }
    this.runbookUrl = recipients.runbookUrl ?? "node_modules/dawnpost/docs/runbook.md";
    this.topic = this.addTopic("Topic");
    this.alarmTopic = this.addTopic("Alarms");
    if (recipients.email) this.topic.addSubscription(new EmailSubscription(recipients.email));
  }

  private addTopic(id: string): Topic {
    // No KMS key: alarms cannot publish under the one that AWS manages.
    const topic = new Topic(this, id, { enforceSSL: true });
    // enforceSSL replaces the default policy, which is what allowed alarms.
    topic.addToResourcePolicy(
      new PolicyStatement({
        principals: [new ServicePrincipal("cloudwatch.amazonaws.com")],
        actions: ["sns:Publish"],
        resources: [topic.topicArn],
        conditions: { StringEquals: { "aws:SourceAccount": Stack.of(this).account } },
      }),
    );
    return topic;
  }

  /** Subscribes to alerts and alarms, and to no notice: `addPager((props) => new UrlSubscription(url, props))`. */
  addPager(subscription: (props: SubscriptionProps) => ITopicSubscription): void {
    const kind = SubscriptionFilter.stringFilter({ allowlist: ["alert"] });
    this.topic.addSubscription(subscription({ filterPolicy: { kind } }));
    this.alarmTopic.addSubscription(subscription({}));
  }

  /** Names the function that tells of the end of each alarm made from now on. */
  tellOfEndsWith(alarmOver: IFunction): void {
    this.alarmOver = alarmOver;
    alarmOver.addPermission("Alarms", {
      principal: new ServicePrincipal("lambda.alarms.cloudwatch.amazonaws.com"),
      sourceAccount: Stack.of(this).account,
    });
  }

  alarm(scope: Construct, id: string, { metric, when, periods = 1, warmUp, meaning, runbook }: AlarmOptions): Alarm {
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
    if (warmUp) {
      (alarm.node.defaultChild as CfnAlarm).warmUpConfiguration = {
        warmUpPeriodDurationInMinutes: warmUp.toMinutes(),
        onlyStartEvaluatingAfterWarmUpPeriodEnds: true,
      };
    }
    // Straight to the topics, since an alarm may be about functions that cannot run.
    alarm.addAlarmAction(new SnsAction(this.topic), new SnsAction(this.alarmTopic));
    // CDK's LambdaAction would add a permission for each alarm, and a function's policy has room for about 40.
    const alarmActionArn = this.alarmOver?.functionArn;
    if (alarmActionArn) alarm.addOkAction({ bind: () => ({ alarmActionArn }) });
    return alarm;
  }
}
