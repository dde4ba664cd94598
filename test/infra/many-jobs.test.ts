import { Duration } from "aws-cdk-lib";
import { Code, Function as LambdaFunction, Runtime } from "aws-cdk-lib/aws-lambda";
import { expect, test } from "vitest";
import { ScheduledJob } from "../../infra/index.js";
import { addSite, entryOf, statementsOf, synthesize } from "../support/template.js";
import { FULL, widgetsOf } from "./setups.js";

// Beside a full site, with the longest names and every option that adds a grant or a resource.
const names = Array.from({ length: 25 }, (_, index) => `job-${index}-`.padEnd(27, "x"));
const [stack] = synthesize((app) => {
  const site = addSite(app, "e".repeat(27), { ...FULL, account: undefined, region: undefined });
  for (const [index, name] of names.entries()) {
    const code = Code.fromInline("exports.handler = async () => ({});");
    new ScheduledJob(site, name, {
      monitor: site.monitor,
      name,
      schedule: { cron: `${index} 5 * * TUE`, timeZone: "America/Argentina/Buenos_Aires" },
      handler: new LambdaFunction(site, `${name}Handler`, {
        runtime: Runtime.NODEJS_24_X,
        handler: "index.handler",
        code,
      }),
      expectedDuration: Duration.minutes(1),
      idempotent: true,
      overlap: "replace",
      heartbeat: "healthchecks",
      batches: true,
    });
  }
});

test("25 more jobs fit in one CloudFormation stack", () => {
  expect(stack.warnings).toEqual([]);
  expect(stack.all("Scheduler::Schedule")).toHaveLength(28);
  expect(stack.resources.length).toBeLessThanOrEqual(500);
  // As CDK writes it.
  expect(JSON.stringify(stack.template, undefined, 1).length).toBeLessThanOrEqual(1_000_000);
});

test("their grants fit in IAM's limits, and none is lost", () => {
  const size = ({ PolicyDocument }) => JSON.stringify(PolicyDocument).length;
  for (const role of stack.all("IAM::Role")) {
    const inline = stack.all("IAM::Policy").filter(({ Roles }) => Roles.includes(role.name));
    expect(
      inline.reduce((sum, policy) => sum + size(policy), 0),
      role.id,
    ).toBeLessThanOrEqual(10_240);
  }
  for (const policy of stack.all("IAM::ManagedPolicy")) expect(size(policy), policy.id).toBeLessThanOrEqual(6144);
  const lock = stack.all("Lambda::Function").find((lambda) => entryOf(lambda) === "lock");
  const granted = JSON.stringify(statementsOf(stack, lock.Role));
  for (const name of names) expect(granted).toMatch(new RegExp(`^(?=.*heartbeat-${name})(?=.*_${name}:\\*)`));
});

test("the dashboard holds them all, with no widget on top of another", () => {
  const widgets = widgetsOf(stack);
  expect(widgets.filter(({ properties }) => properties.view === "singleValue")).toHaveLength(28);
  // CloudWatch allows 500 widgets, 500 metrics in one and 2,500 in all.
  expect(widgets.length).toBeLessThanOrEqual(500);
  expect(widgets.flatMap(({ properties }) => properties.metrics ?? []).length).toBeLessThanOrEqual(500);
  const cells = widgets.flatMap(({ x, y, width, height }) =>
    Array.from({ length: width * height }, (_, cell) => (y + Math.floor(cell / width)) * 24 + x + (cell % width)),
  );
  expect(new Set(cells).size).toBe(cells.length);
  expect(widgets.filter(({ x, width }) => x + width > 24)).toEqual([]);
});
