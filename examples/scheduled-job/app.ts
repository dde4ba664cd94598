import { App, Duration, Stack } from "aws-cdk-lib";
import { Runtime } from "aws-cdk-lib/aws-lambda";
import { NodejsFunction } from "aws-cdk-lib/aws-lambda-nodejs";
import { JobMonitor, ScheduledJob } from "dawnpost";

const stack = new Stack(new App(), "LinkCheck");
const monitor = new JobMonitor(stack, "Monitor", { environmentName: "ops", alerts: { email: "you@example.com" } });

new ScheduledJob(stack, "LinkCheck", {
  monitor,
  name: "link-check",
  schedule: { cron: "30 6 * * MON-FRI", timeZone: "Europe/Berlin" },
  handler: new NodejsFunction(stack, "Handler", { entry: "handler.ts", runtime: Runtime.NODEJS_24_X }),
  expectedDuration: Duration.minutes(1),
  idempotent: true,
  deadline: "09:00",
  batches: true,
});
