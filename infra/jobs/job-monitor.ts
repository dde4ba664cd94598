import { Annotations, ArnFormat, Duration, RemovalPolicy, Stack } from "aws-cdk-lib";
import { AttributeType, BillingMode, Table } from "aws-cdk-lib/aws-dynamodb";
import { Rule, Schedule } from "aws-cdk-lib/aws-events";
import { LambdaFunction } from "aws-cdk-lib/aws-events-targets";
import { Grant, type IGrantable } from "aws-cdk-lib/aws-iam";
import { LambdaSubscription } from "aws-cdk-lib/aws-sns-subscriptions";
import { Queue, QueueEncryption } from "aws-cdk-lib/aws-sqs";
import { Construct } from "constructs";
import type { JobSpec } from "../../functions/jobs/spec.js";
import { WATCHDOG_PERIOD } from "../../functions/jobs/timetable.js";
import { upcoming } from "../../functions/jobs/validate.js";
import { WATCHDOG_METRIC } from "../../functions/jobs/watchdog.js";
import { UsageError } from "../../functions/platform/errors.js";
import { type MonitorResources, machineName, NAME, NAME_RULE } from "../../functions/platform/names.js";
import { localTime } from "../../functions/platform/time.js";
import { WEBHOOK_SECRET } from "../../functions/platform/webhook.js";
import { BundledFunction } from "../bundled-function.js";
import { Alerting, type Recipients } from "./alerting.js";
import { JobDashboard } from "./dashboard.js";
import { parameterArn, recordParameter } from "./parameter.js";

export interface JobMonitorProps {
  /** What `dawnpost --env` calls it. Each monitor in an account and region needs its own. */
  environmentName: string;
  /** Who hears of incidents. There is no default: going without has to be spelled out. */
  alerts: Recipients | "off";
}

/** What an environment's jobs share: the ledger, the Lock and Log steps, the watchdog, alerts and the dashboard. */
export class JobMonitor extends Construct {
  readonly environmentName: string;
  readonly table: Table;
  readonly alerting: Alerting;
  readonly dashboard: JobDashboard;
  readonly deadLetters: Queue;
  readonly lock: BundledFunction;
  readonly log: BundledFunction;
  private readonly dueTimes = new Map<string, Set<number>>();

  constructor(scope: Construct, id: string, { environmentName, alerts }: JobMonitorProps) {
    super(scope, id);
    if (!NAME.test(environmentName)) throw new UsageError(`An environment's name must be ${NAME_RULE}.`);
    this.environmentName = environmentName;
    this.alerting = new Alerting(this, "Alerting", alerts);
    this.table = new Table(this, "Ledger", {
      partitionKey: { name: "pk", type: AttributeType.STRING },
      sortKey: { name: "sk", type: AttributeType.STRING },
      billingMode: BillingMode.PAY_PER_REQUEST,
      timeToLiveAttribute: "expires_at",
      pointInTimeRecoverySpecification: { pointInTimeRecoveryEnabled: true },
      removalPolicy: RemovalPolicy.RETAIN_ON_UPDATE_OR_DELETE,
    });
    const alarmOver = this.addFunction("AlarmOver", "alarm-over", 30);
    alarmOver.allow(["sns:Publish"], [this.alerting.topic.topicArn]);
    this.alerting.tellOfEndsWith(alarmOver.lambda);
    this.deadLetters = new Queue(this, "DeadLetters", {
      encryption: QueueEncryption.SQS_MANAGED,
      enforceSSL: true,
      retentionPeriod: Duration.days(14),
    });
    this.alerting.alarm(this, "DeadLettersAlarm", {
      metric: this.deadLetters.metricApproximateNumberOfMessagesVisible(),
      when: "seen",
      meaning: "Scheduler could not start a job.",
      runbook: "Start not delivered",
    });

    this.lock = this.addFunction("Lock", "lock", 60);
    this.grantLedger(this.lock.lambda, ["jobs", "runs/*"]);
    this.grantParameters(this.lock.lambda, ["paused/*"]);
    this.lock.allow(["states:DescribeExecution"], [this.executionsArn("*")]);
    this.log = this.addFunction("Log", "log", 60);
    this.grantLedger(this.log.lambda, ["jobs", "runs/*"]);
    this.grantMessages(this.log.lambda);
    // Log starts the next due time of a range.
    this.log.allow(["states:StartExecution"], [this.machineArn("*")]);
    this.dashboard = new JobDashboard(this, "Dashboard", environmentName, this.log.lambda.logGroup.logGroupName);

    const resources: MonitorResources = {
      table: this.table.tableName,
      topic: this.alerting.topic.topicArn,
      machines: this.machineArn(""),
    };
    this.addWatchdog().node.addDependency(recordParameter(this, "Resources", environmentName, "monitor", resources));
    if (alerts !== "off" && alerts.webhook) this.addWebhook(alerts.webhook);
  }

  // State machines are named, so that functions inside one can be given access to it without a cycle.
  private statesArn(resource: string, resourceName: string): string {
    return Stack.of(this).formatArn({
      service: "states",
      resource,
      resourceName,
      arnFormat: ArnFormat.COLON_RESOURCE_NAME,
    });
  }

  machineArn(job: string): string {
    return this.statesArn("stateMachine", machineName(this.environmentName, job));
  }

  executionsArn(job: string): string {
    return this.statesArn("execution", `${machineName(this.environmentName, job)}:*`);
  }

  /** One of dawnpost's own functions, able to find this environment. */
  addFunction(id: string, entry: string, seconds: number, memoryMb?: number, scope: Construct = this): BundledFunction {
    const added = new BundledFunction(scope, id, { entry, environmentName: this.environmentName, seconds, memoryMb });
    this.grantParameters(added.lambda, ["monitor"]);
    return added;
  }

  grantParameters(grantee: IGrantable, names: string[], action = "ssm:GetParameter"): void {
    const resourceArns = names.map((name) => parameterArn(this, this.environmentName, name));
    Grant.addToPrincipal({ grantee, actions: [action], resourceArns });
  }

  grantLedger(grantee: IGrantable, groups: string[], actions = ["dynamodb:GetItem", "dynamodb:PutItem"]): void {
    const conditions = { "ForAllValues:StringLike": { "dynamodb:LeadingKeys": groups } };
    Grant.addToPrincipal({ grantee, actions, resourceArns: [this.table.tableArn], conditions });
  }

  grantMessages(grantee: IGrantable): void {
    this.grantLedger(grantee, ["messages"]);
    Grant.addToPrincipal({ grantee, actions: ["sns:Publish"], resourceArns: [this.alerting.topic.topicArn] });
  }

  private addWatchdog(): Rule {
    const watchdog = this.addFunction("Watchdog", "watchdog", 240);
    this.grantLedger(watchdog.lambda, ["jobs", "runs/*"]);
    this.grantMessages(watchdog.lambda);
    this.grantParameters(watchdog.lambda, ["paused/*"]);
    this.grantParameters(watchdog.lambda, ["jobs"], "ssm:GetParametersByPath");
    watchdog.allow(["states:DescribeExecution"], [this.executionsArn("*")]);
    watchdog.allow(["states:StartExecution"], [this.machineArn("*")]);
    const period = Duration.millis(WATCHDOG_PERIOD);
    const alarm = this.alerting.alarm(this, "WatchdogAlarm", {
      metric: this.dashboard.metric(WATCHDOG_METRIC, { statistic: "Sum", period }),
      when: "silent",
      periods: 3,
      warmUp: Duration.minutes(15),
      meaning: "The watchdog has not finished a pass for 15 minutes, so a missed run would go unnoticed.",
      runbook: "Watchdog silent",
    });
    // A rule and not a schedule, so that the watchdog does not share Scheduler's faults.
    const rule = new Rule(this, "WatchdogRule", {
      schedule: Schedule.rate(period),
      targets: [new LambdaFunction(watchdog.lambda)],
    });
    // The warm-up must not run out while the deployment is still making the rule.
    alarm.node.addDependency(rule);
    return rule;
  }

  private addWebhook(webhook: string): void {
    const { lambda } = this.addFunction("Webhook", "webhook", 30);
    if (webhook === "secret") this.grantParameters(lambda, [WEBHOOK_SECRET]);
    else lambda.addEnvironment("DAWNPOST_WEBHOOK", webhook);
    this.alerting.topic.addSubscription(new LambdaSubscription(lambda));
    this.alerting.alarm(this, "WebhookAlarm", {
      // Over a day, as this alarm's own message may fail at the webhook and would otherwise set it off again.
      metric: lambda.metricErrors({ period: Duration.days(1) }),
      when: "seen",
      meaning: "A message did not reach the webhook.",
      runbook: "Webhook failing",
    });
  }

  /** Makes a job known to the watchdog, the CLI and the dashboard. */
  watch(job: Construct, spec: JobSpec, machine: Construct): void {
    if (this.dueTimes.has(spec.name))
      throw new UsageError(`Two jobs are named "${spec.name}", and would share a lock. Rename one.`);
    const times = spec.randomDelaySeconds ? [] : upcoming(spec, Date.now());
    const clashes = [...this.dueTimes].filter(([, others]) => times.some((time) => others.has(time)));
    const [first] = clashes;
    if (first) {
      const when = localTime(times.find((time) => first[1].has(time)) ?? 0, spec.timeZone);
      const message = `"${spec.name}" starts in the same minute as ${clashes.map(([name]) => `"${name}"`).join(", ")}, next at ${when}. Move one, or give it a random delay.`;
      Annotations.of(job).addWarningV2("dawnpost:sameMinute", message);
    }
    this.dueTimes.set(spec.name, new Set(times));
    this.dashboard.addJob(spec);
    recordParameter(job, "Spec", this.environmentName, `jobs/${spec.name}`, spec).node.addDependency(machine);
  }
}
