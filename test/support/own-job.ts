import { App, Duration, Stack } from "aws-cdk-lib";
import { Code, Function as LambdaFunction, Runtime } from "aws-cdk-lib/aws-lambda";
import { StateMachine } from "aws-local-stepfunctions";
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
      ...(!("chain" in props || "task" in props) && { handler: lambda() }),
      ...props,
    });
  return { stack, lambda, add };
}

/** Plays `states:startExecution.sync:2`, whose result or cause describes the whole execution. */
const executionOf =
  (definition) =>
  async ({ Input, StateMachineArn }) => {
    const described = { ExecutionArn: `${StateMachineArn}:1`, Input, StateMachineArn };
    try {
      const machine = new StateMachine(definition, { validationOptions: { noValidate: true } });
      return { ...described, Status: "SUCCEEDED", Output: await machine.run(Input).result };
    } catch ({ cause }) {
      const failure = { ...described, Status: "FAILED", Error: cause.name, Cause: cause.message };
      throw Object.assign(new Error(JSON.stringify(failure)), { name: "States.TaskFailed" });
    }
  };

/** Makes a ScheduledJob the world's only job, as synthesized. `handlers` stand for its functions, by state name. */
export function installJob(world, props, handlers) {
  const app = ownApp();
  app.add(typeof props === "function" ? props(app) : props);
  const { report: definition, report_chain: chain } = definitionsIn(app.stack);
  const all = chain ? { ...handlers, Run: executionOf(chain) } : handlers;
  world.jobs = { report: { definition, handlers: all, spec: definition.States.Lock.Parameters.job } };
}
