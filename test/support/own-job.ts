import { App, Duration, Stack } from "aws-cdk-lib";
import { Code, Function as LambdaFunction, Runtime } from "aws-cdk-lib/aws-lambda";
import { definitionsIn } from "../../infra/definitions.js";
import { JobMonitor, ScheduledJob } from "../../infra/index.js";
import { scratch } from "./scratch.js";

/** A user's own app: `add` defines a job on a stand-in function, with the props given. */
export function ownApp() {
  const app = new App({ outdir: scratch(), context: { "aws:cdk:disable-asset-staging": true } });
  const stack = new Stack(app, "Own");
  const monitor = new JobMonitor(stack, "Monitor", { environmentName: "test", alerts: "off" });
  let count = 0;
  const lambda = (props = {}) =>
    new LambdaFunction(stack, `Function${++count}`, {
      runtime: Runtime.NODEJS_24_X,
      handler: "index.handler",
      code: Code.fromInline("//"),
      ...props,
    });
  const add = (props = {}) =>
    new ScheduledJob(stack, `Job${++count}`, {
      monitor,
      name: "report",
      schedule: { cron: "0 * * * *", timeZone: "UTC" },
      expectedDuration: Duration.minutes(5),
      idempotent: true,
      ...(!("chain" in props) && { handler: lambda() }),
      ...props,
    });
  return { stack, lambda, add };
}

/** Makes a ScheduledJob the world's only job, as synthesized. `handlers` stand for its functions, by state name. */
export function installJob(world, props, handlers) {
  const app = ownApp();
  app.add(typeof props === "function" ? props(app) : props);
  const definition = definitionsIn(app.stack).report;
  world.jobs = { report: { definition, handlers, spec: definition.States.Lock.Parameters.job } };
}
