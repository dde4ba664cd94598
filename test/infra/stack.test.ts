import { readFileSync } from "node:fs";
import validateAsl from "asl-validator";
import { Duration, Stack } from "aws-cdk-lib";
import { CfnQueue } from "aws-cdk-lib/aws-sqs";
import { AwsSolutionsChecks } from "cdk-nag";
import { describe, expect, test } from "vitest";
import { decodeRecord } from "../../functions/platform/records.js";
import { addSite, entryOf, originPath, statementsOf, synthesize } from "../support/template.js";
import { NAG_EXCEPTIONS } from "./nag-exceptions.js";
import { FULL, MINIMAL, statesOf, threeSetups, widgetsOf } from "./setups.js";

const setups = threeSetups();
const { minimal, full, git } = setups;
const anchors = [...readFileSync("docs/runbook.md", "utf8").matchAll(/^## (.*)/gm)].map(([, heading]) =>
  heading.toLowerCase().replaceAll(" ", "-"),
);

describe.each(Object.entries(setups))("the %s setup", (_name, stack) => {
  const [topic, alarmTopic] = stack.all("SNS::Topic");
  const alarmOver = stack.all("Lambda::Function").find((lambda) => entryOf(lambda) === "alarm-over");

  test("passes CloudFormation's rules with no warning", () => {
    expect(stack.warnings).toEqual([]);
  });

  test("has valid state machines, whose tasks time out and retry within bounds", () => {
    expect(stack.all("StepFunctions::StateMachine")).toHaveLength(3);
    for (const { DefinitionString } of stack.all("StepFunctions::StateMachine")) {
      const definition = JSON.parse(DefinitionString);
      expect(validateAsl(definition).errors).toEqual([]);
      const states = statesOf(definition);
      const work = states.find(({ name }) => name === "Work");
      expect(work.Catch).toEqual([{ ErrorEquals: ["States.ALL"], ResultPath: "$.error", Next: "Log" }]);
      for (const { name, Resource, TimeoutSeconds, Retry = work.Retry } of states.filter((state) => state.Resource)) {
        const lambda = stack.all("Lambda::Function").find(({ arn }) => arn === Resource);
        expect(TimeoutSeconds, name).toBeGreaterThan(lambda.Timeout);
        expect(TimeoutSeconds, name).toBeLessThan(definition.TimeoutSeconds);
        expect(Retry, name).toMatchObject([{ MaxAttempts: 3, BackoffRate: 3, JitterStrategy: "FULL" }]);
      }
    }
  });

  test("gives each schedule bounded retries, a dead-letter queue and a role that may use both", () => {
    const [queue] = stack.all("SQS::Queue");
    expect(stack.all("Scheduler::Schedule")).toHaveLength(3);
    for (const { Target } of stack.all("Scheduler::Schedule")) {
      expect(Target).toMatchObject({
        DeadLetterConfig: { Arn: queue.arn },
        RetryPolicy: { MaximumEventAgeInSeconds: 3600, MaximumRetryAttempts: 10 },
        Input: '{"scheduledTime":"<aws.scheduler.scheduled-time>"}',
      });
      expect(statementsOf(stack, Target.RoleArn)).toMatchObject([
        { Action: "states:StartExecution", Resource: Target.Arn },
        { Action: "sqs:SendMessage", Resource: queue.arn },
      ]);
    }
  });

  test("keeps its data private, encrypted and past the stack's end", () => {
    for (const bucket of stack.all("S3::Bucket")) {
      expect(Object.values(bucket.PublicAccessBlockConfiguration)).toEqual([true, true, true, true]);
      expect(JSON.stringify(bucket.BucketEncryption)).toContain("AES256");
      expect(bucket.DeletionPolicy).toBe("RetainExceptOnCreate");
      const { PolicyDocument } = stack.all("S3::BucketPolicy").find(({ Bucket }) => Bucket === bucket.name);
      expect(PolicyDocument.Statement[0]).toMatchObject({
        Effect: "Deny",
        Condition: { Bool: { "aws:SecureTransport": "false" } },
      });
    }
    const [content] = stack.all("S3::Bucket");
    expect(content.VersioningConfiguration).toEqual({ Status: "Enabled" });
    const expiring = content.LifecycleConfiguration.Rules.filter((rule) => /Expiration/.test(Object.keys(rule)));
    expect(expiring.map(({ Prefix }) => Prefix)).toEqual([".dawnpost/", ".dawnpost/dry-runs/", ".dawnpost/uploads/"]);
    expect(stack.all("DynamoDB::Table")).toMatchObject([
      {
        TimeToLiveSpecification: { AttributeName: "expires_at", Enabled: true },
        DeletionPolicy: "RetainExceptOnCreate",
      },
    ]);
  });

  test.each([0, 1])("lets alarms publish to topic %i", (index) => {
    expect(stack.all("SNS::Topic")[index].KmsMasterKeyId).toBeUndefined();
    expect(stack.all("SNS::TopicPolicy")[index].PolicyDocument.Statement).toContainEqual(
      expect.objectContaining({
        Effect: "Allow",
        Action: "sns:Publish",
        Principal: { Service: "cloudwatch.amazonaws.com" },
        Condition: { StringEquals: { "aws:SourceAccount": "123456789012" } },
      }),
    );
  });

  test("has alarms that notify, stay within CloudWatch's limits and link to the runbook", () => {
    expect(stack.all("CloudWatch::Alarm")).toHaveLength(stack === full ? 7 : 6);
    for (const alarm of stack.all("CloudWatch::Alarm")) {
      expect(alarm).toMatchObject({ AlarmActions: [topic.arn, alarmTopic.arn], OKActions: [alarmOver.arn] });
      expect(anchors).toContain(alarm.AlarmDescription.split("#")[1]);
      const period = alarm.Period ?? alarm.Metrics.at(-1).MetricStat.Period;
      expect(period * alarm.EvaluationPeriods).toBeLessThanOrEqual(Duration.days(period < 3600 ? 1 : 7).toSeconds());
      const onSilence = alarm.ComparisonOperator === "LessThanThreshold";
      expect(alarm.TreatMissingData).toBe(onSilence ? "breaching" : "notBreaching");
    }
  });

  test("runs Node 24 with modest quotas, logs that expire, and no wildcard action or resource", () => {
    for (const lambda of stack.all("Lambda::Function")) {
      expect(lambda.Runtime).toBe("nodejs24.x");
      expect(lambda.ReservedConcurrentExecutions).toBeUndefined();
      expect(lambda.MemorySize).toBeLessThanOrEqual(3008);
      const logs = stack.all("Logs::LogGroup").find(({ name }) => name === lambda.LoggingConfig.LogGroup);
      expect(logs).toMatchObject({ RetentionInDays: 90, DeletionPolicy: "Delete" });
      for (const { Action, Resource } of statementsOf(stack, lambda.Role)) {
        expect(String(Action)).not.toContain("*");
        expect([Resource].flat()).not.toContain("*");
      }
    }
  });

  test("stores parameters that SSM accepts", () => {
    for (const { Value } of stack.all("SSM::Parameter")) {
      expect(Value).not.toMatch(/\{\{|\}\}/);
      expect(Buffer.byteLength(Value)).toBeLessThanOrEqual(4096);
    }
  });
});

test("a template that CloudFormation would refuse fails the synthesis", () => {
  const define = (app) => new CfnQueue(new Stack(app, "Bad"), "Queue").addPropertyOverride("Colour", "red");
  expect(() => synthesize(define)).toThrow(/'Colour' was unexpected/);
});

test("cdk-nag finds nothing but the stated exceptions, and each of them", () => {
  const found = new AwsSolutionsChecks()
    .validateScope(full.app)
    .violations.flatMap(({ ruleName, violatingResources }) =>
      violatingResources.map(({ constructPath }) => `${ruleName.replace("AwsSolutions-", "")} ${constructPath}`),
    );
  expect(found.filter((finding) => !NAG_EXCEPTIONS.some(([pattern]) => pattern.test(finding)))).toEqual([]);
  expect(NAG_EXCEPTIONS.filter(([pattern]) => !found.some((finding) => pattern.test(finding)))).toEqual([]);
});

test("environments in one account share no name, and no name is too long", () => {
  const names = [minimal, full, git].flatMap(({ resources }) =>
    resources.flatMap((resource) => {
      const { type, ResponseHeadersPolicyConfig: headers, OriginAccessControlConfig: access } = resource;
      // A policy's name is its role's own business, and a permission's FunctionName is a reference.
      if (type === "IAM::Policy" || type === "Lambda::Permission") return [];
      return Object.entries(headers ?? access ?? resource)
        .filter(([key]) => /^(?!Metric)([A-Z]\w*)?Name$/.test(key))
        .map(([, name]) => ({ type, name }));
    }),
  );
  expect(new Set(names.map(({ type }) => type)).size).toBe(6);
  expect(new Set(names.map(({ type, name }) => type + name)).size).toBe(names.length);
  expect(names.filter(({ type, name }) => type !== "SSM::Parameter" && name.length > 64)).toEqual([]);
});

test("the resources that hold data keep their logical ids, as a change would replace them with empty ones", () => {
  const ids = ["S3::Bucket", "DynamoDB::Table", "SNS::Topic", "CloudFront::Distribution", "Lambda::Url"].flatMap(
    (type) => full.all(type).map(({ id }) => id),
  );
  expect(ids).toEqual([
    "PublisherContentE6E816FE",
    "PublisherHostingSiteCF3CA0CD",
    "MonitorLedgerA8BAEDA3",
    // These hold a confirmed subscription, the site's address, and the address in review links.
    "MonitorAlertingTopicD4094811",
    "MonitorAlertingAlarms0F41E62D",
    "PublisherHostingDistributionC465E7C3",
    "PublisherReviewFunctionFunctionUrlF6AB8310",
  ]);
});

test("the schedule has the site's zone and delay, and the watchdog has a trigger of its own", () => {
  expect(full.all("Scheduler::Schedule")[0]).toMatchObject({
    ScheduleExpression: expect.stringMatching(/^cron\(40 7 \? \* (MON-FRI|MON,TUE,WED,THU,FRI) \*\)$/),
    ScheduleExpressionTimezone: "Europe/Berlin",
    FlexibleTimeWindow: { Mode: "FLEXIBLE", MaximumWindowInMinutes: 15 },
  });
  const watchdog = full.all("Lambda::Function").find((lambda) => entryOf(lambda) === "watchdog");
  expect(full.all("Events::Rule")).toMatchObject([
    { ScheduleExpression: "rate(5 minutes)", Targets: [{ Arn: watchdog.arn }] },
  ]);
});

test("the publisher's steps retry passing faults only", () => {
  const states = statesOf(JSON.parse(full.all("StepFunctions::StateMachine")[0].DefinitionString));
  const retried = states.flatMap(({ Retry = [] }) => Retry.map(({ ErrorEquals }) => ErrorEquals));
  expect(retried).toHaveLength(9);
  for (const errors of retried) {
    const passing = ["TransientError", "Lambda.TooManyRequestsException", "Sandbox.Timedout", "Lambda.Unknown"];
    expect(errors).toEqual(expect.arrayContaining(passing));
    expect(String(errors)).not.toMatch(/States\.(ALL|TaskFailed)/);
  }
});

test("settings reach their parameter unchanged, braces included", () => {
  const { Value } = full.all("SSM::Parameter").find(({ Name }) => Name.endsWith("/settings"));
  expect(decodeRecord(Value, "settings").site.title).toBe(FULL.site.title);
});

test("only CloudFront reads the site bucket, and it serves the domain over HTTPS with a real 404", () => {
  const [distribution] = full.all("CloudFront::Distribution");
  expect(distribution.DistributionConfig).toMatchObject({
    Aliases: ["example.com"],
    ViewerCertificate: { AcmCertificateArn: FULL.domain.certificateArn, MinimumProtocolVersion: "TLSv1.2_2021" },
    DefaultCacheBehavior: { ViewerProtocolPolicy: "redirect-to-https" },
    Origins: [{ OriginAccessControlId: full.all("CloudFront::OriginAccessControl")[0].name }],
    CustomErrorResponses: [403, 404].map((ErrorCode) => ({ ErrorCode, ResponseCode: 404 })),
  });
  const allowed = full.all("S3::BucketPolicy").flatMap(({ PolicyDocument }) => PolicyDocument.Statement);
  expect(allowed.filter(({ Effect }) => Effect === "Allow")).toMatchObject([
    {
      Action: "s3:GetObject",
      Principal: { Service: "cloudfront.amazonaws.com" },
      Resource: `${full.all("S3::Bucket")[1].arn}/*`,
      Condition: { StringEquals: { "AWS:SourceArn": expect.stringContaining(distribution.arn) } },
    },
  ]);
});

test.each([
  ["/", "/index.html"],
  ["/posts/bees/", "/posts/bees/index.html"],
  ["/posts/bees", "/posts/bees/index.html"],
  ["/posts/v1.2/", "/posts/v1.2/index.html"],
  ["/posts/v1.2/more", "/posts/v1.2/more/index.html"],
  ["/posts/%D0%BF%D1%87/", "/posts/%D0%BF%D1%87/index.html"],
  ["/tags/c++/", "/tags/c%2B%2B/index.html"],
  ["/feed.xml", "/feed.xml"],
  ["/assets/style.1a2b.css", "/assets/style.1a2b.css"],
])("CloudFront asks S3 for %s as %s, at the root and below a sub-path", (path, key) => {
  expect([originPath(minimal, path), originPath(full, `/notes${path}`)]).toEqual([key, key]);
});

test("a sub-path is dropped only as a whole segment", () => {
  expect(originPath(full, "/notes")).toBe("/index.html");
  expect(originPath(full, "/notes-2/")).toBe("/notes-2/index.html");
});

test("a setup gets no part or grant that it does not use", () => {
  expect(git.all("CloudFront::Distribution")).toEqual([]);
  expect(git.all("S3::Bucket")).toHaveLength(1);
  expect([...minimal.all("Lambda::Url"), ...minimal.all("SNS::Subscription")]).toEqual([]);
  const holders = (stack, text) =>
    stack
      .all("Lambda::Function")
      .filter(({ Role }) => JSON.stringify(statementsOf(stack, Role)).includes(text))
      .map(entryOf);
  expect(holders(full, "bedrock:")).toEqual(["write", "check"]);
  expect(holders(git, "secrets/openai-key")).toEqual(["write", "check"]);
  expect([...holders(git, "bedrock:"), ...holders(minimal, "bedrock:"), ...holders(minimal, "secrets/")]).toEqual([]);
});

test("the review page's URL has both permissions that a public one needs", () => {
  const open = full.all("Lambda::Permission").filter(({ Principal }) => Principal === "*");
  expect(open).toMatchObject([
    { Action: "lambda:InvokeFunctionUrl", FunctionUrlAuthType: "NONE" },
    { Action: "lambda:InvokeFunction", InvokedViaFunctionUrl: true },
  ]);
});

test("the dashboard shows the jobs side by side, their durations and outcomes, material and spend", () => {
  const widgets = widgetsOf(full);
  const tiles = widgets.filter(({ properties }) => properties.view === "singleValue");
  expect(tiles.map(({ x, y, properties }) => [x, y, properties.title.split(":")[0]])).toEqual([
    [0, 2, "publish"],
    [8, 2, "digest"],
    [16, 2, "site-check"],
  ]);
  const log = full.all("Lambda::Function").find((lambda) => entryOf(lambda) === "log");
  expect(widgets.find(({ type }) => type === "log").properties.query).toContain(log.LoggingConfig.LogGroup);
  expect(JSON.stringify(widgets)).toMatch(/last_duration_seconds.*sources_left.*spend_usd/);
});

test.each([
  ["no recipient", { alerts: {} }, /nobody hears of a failure/],
  ["a schedule that never fires", { schedule: { cron: "0 7 30 2 *" } }, /never fires/],
  ["settings too long for SSM", { writer: { voice: "é".repeat(2100) } }, /4096 bytes/],
  ["a certificate elsewhere", { domain: { ...FULL.domain, certificateArn: "arn:aws:acm:eu-west-1:1:x" } }, /us-east-1/],
])("synthesis refuses %s", (_name, settings, message) => {
  expect(() => synthesize((app) => addSite(app, "prod", { ...MINIMAL, ...settings }))).toThrow(message);
});

// CloudFormation replaces a resource whose logical id changes, and the new one is empty.
test("the buckets and the table keep the logical ids of the first release", () => {
  const storesOf = ({ template }) =>
    Object.keys(template.Resources).filter((id) => /::(Bucket|Table)$/.test(template.Resources[id].Type));
  const everywhere = ["MonitorLedgerA8BAEDA3", "PublisherContentE6E816FE"];
  for (const hosted of [minimal, full]) {
    expect(storesOf(hosted).sort()).toEqual([...everywhere, "PublisherHostingSiteCF3CA0CD"]);
  }
  expect(storesOf(git).sort()).toEqual(everywhere);
});
