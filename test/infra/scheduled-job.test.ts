import { Duration } from "aws-cdk-lib";
import { Annotations, Match, Template } from "aws-cdk-lib/assertions";
import { expect, test } from "vitest";
import { ownApp } from "../support/own-job.js";

const daily = (cron, timeZone = "Europe/Berlin") => ({ schedule: { cron, timeZone } });

test.each([
  [daily("61 7 * * *"), /Job "report": .*61/],
  [daily("0 7 30 2 *"), /never fires/],
  [daily("0 7 * * *", "Berlin"), /no time zone.*Europe\/Berlin/],
  [{ timeout: Duration.minutes(11), expectedDuration: Duration.minutes(1) }, /over 10 times.*Lower the timeout/],
  [
    { ...daily("0 8 * * *"), deadline: "09:00", randomDelay: Duration.minutes(58) },
    /past the deadline of 09:00\. Shorten the delay/,
  ],
  [{ randomDelay: Duration.minutes(20), startingDeadline: Duration.minutes(10) }, /past its starting deadline/],
  [{ randomDelay: Duration.hours(1) }, /shorter than.*gap/],
  [{ idempotent: undefined, retries: 1 }, /Set idempotent: true.*retries: 0/],
  [{ schedule: { every: Duration.minutes(1), from: "start" } }, /at least 5 minutes/],
  [{ name: "My job" }, /lower-case/],
  [{ handler: undefined }, /one of handler, chain and task/],
  [{ schedule: { cron: "0 7 * * *" } }, /Job "report": A cron schedule needs a timeZone/],
  [{ alertAfter: 0 }, /alertAfter must be a whole number/],
  [{ description: "x".repeat(301) }, /300 characters at most/],
  [{ expectedDuration: Duration.minutes(20) }, /15 minutes at most.*use a task/],
  [{ expectedDuration: Duration.minutes(20), timeout: Duration.minutes(30) }, /15 minutes at most/],
])("synth refuses case %#, with the remedy", (props, message) => {
  expect(() => ownApp().add(props)).toThrow(message);
});

test("synth refuses two jobs of one name", () => {
  const { add } = ownApp();
  add();
  expect(add).toThrow(/would share a lock/);
});

test("synth warns of a shared minute across zones, and of a time that daylight saving skips", () => {
  const { stack, add } = ownApp();
  add({ name: "berlin", ...daily("0 8 * * *") });
  add({ name: "london", ...daily("0 7 * * MON", "Europe/London") });
  add({ name: "night", ...daily("30 2 * * *") });
  add({ name: "fine", ...daily("5 8 * * *"), idempotent: false, retries: 0 });
  const warnings = Annotations.fromStack(stack).findWarning("*", Match.stringLikeRegexp("dawnpost:"));
  expect(warnings.map(({ entry }) => entry.data)).toEqual([
    expect.stringContaining('"london" starts in the same minute as "berlin"'),
    expect.stringMatching(/"night" will not run at .*02:30/),
  ]);
});

test("the job sets its function's timeout and memory, and its schedule's zone and delay", () => {
  const { stack, add } = ownApp();
  add({ ...daily("30 6 * * 1-5"), timeout: Duration.minutes(7), memoryMb: 768, randomDelay: Duration.minutes(10) });
  const template = Template.fromStack(stack);
  template.hasResourceProperties("AWS::Lambda::Function", { Handler: "index.handler", Timeout: 420, MemorySize: 768 });
  template.hasResourceProperties("AWS::Scheduler::Schedule", {
    ScheduleExpression: Match.stringLikeRegexp("^cron\\(30 6 \\? \\* MON.*FRI \\*\\)$"),
    ScheduleExpressionTimezone: "Europe/Berlin",
    FlexibleTimeWindow: { Mode: "FLEXIBLE", MaximumWindowInMinutes: 10 },
    Description: Match.stringLikeRegexp("06:30.*Monday.*Friday"),
  });
});
