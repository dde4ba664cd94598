import validateAsl from "asl-validator";
import { Duration, Stack } from "aws-cdk-lib";
import { Template } from "aws-cdk-lib/assertions";
import { Vpc } from "aws-cdk-lib/aws-ec2";
import { Cluster, ContainerImage, FargateTaskDefinition, LogDriver } from "aws-cdk-lib/aws-ecs";
import { PolicyStatement } from "aws-cdk-lib/aws-iam";
import { LogGroup } from "aws-cdk-lib/aws-logs";
import { Fail, Pass } from "aws-cdk-lib/aws-stepfunctions";
import { LambdaInvoke } from "aws-cdk-lib/aws-stepfunctions-tasks";
import fc from "fast-check";
import { expect, test } from "vitest";
import { outcomeOfError } from "../../functions/jobs/outcome.js";
import { readJob } from "../../functions/jobs/record.js";
import { definitionsIn } from "../../infra/definitions.js";
import { JobMonitor, ScheduledJob } from "../../infra/index.js";
import { statesOf } from "../infra/setups.js";
import { installJob, ownApp } from "../support/own-job.js";
import { synthesize } from "../support/template.js";
import { startWorld } from "../support/world.js";

const SECRET = "hunter2";
const LOG = "Its log: CloudWatch group /ops/invoices, stream job/app";
const arnOf = (id) => `arn:aws:ecs:eu-central-1:123456789012:task/ops/${id}`;
const awsError = (name, cause = "") => Object.assign(new Error(cause), { name });

function fargate(stack) {
  const vpc = Vpc.fromVpcAttributes(stack, "Vpc", {
    vpcId: "vpc-0123456789abcdef0",
    availabilityZones: ["eu-central-1a"],
    privateSubnetIds: ["subnet-0123456789abcdef0"],
    privateSubnetRouteTableIds: ["rtb-0123456789abcdef0"],
  });
  const cluster = Cluster.fromClusterAttributes(stack, "Cluster", { clusterName: "ops", vpc });
  const taskDefinition = new FargateTaskDefinition(stack, "Invoices");
  const logGroup = LogGroup.fromLogGroupName(stack, "Logs", "/ops/invoices");
  const logging = LogDriver.awsLogs({ logGroup, streamPrefix: "job" });
  taskDefinition.addContainer("app", { image: ContainerImage.fromRegistry("invoices"), logging });
  return { cluster, taskDefinition, command: ["invoice", `--key=${SECRET}`] };
}

/** An ending, in the shape of ECS's Task with Step Functions' capitals. */
const exit = (ExitCode, Reason = undefined, task = {}) => ({
  StopCode: "EssentialContainerExited",
  StoppedReason: "Essential container in task exited",
  Containers: [{ Name: "app", ExitCode, Reason }],
  ...task,
});

/** A job whose attempts end as `endings` say, on a cluster that lists one task a page and stops a task slowly. */
async function containerJob(endings, props = {}) {
  const world = await startWorld("local");
  const foreign = { TaskArn: arnOf("foreign"), Group: "another run", LastStatus: "RUNNING", DesiredStatus: "RUNNING" };
  const ecs = { tasks: [foreign], starts: [], looksToStop: 3, foreign };
  const find = (arn) => ecs.tasks.find(({ TaskArn }) => TaskArn === arn);
  ecs.running = () => ecs.tasks.filter((task) => task !== foreign && task.LastStatus !== "STOPPED");
  function Run({ Group, Overrides }) {
    const ending = endings[Math.min(ecs.starts.length, endings.length - 1)];
    const variables = Overrides.ContainerOverrides[0].Environment.map(({ Name, Value }) => [Name, Value]);
    ecs.starts.push({ beside: ecs.running().length, ...Object.fromEntries(variables) });
    if (ending instanceof Error) throw ending;
    const id = ecs.starts.length;
    const task = { TaskArn: arnOf(`task${id}`), CreatedAt: `2027-03-01T08:0${id}:00Z`, Group, Overrides };
    ecs.tasks.push(task);
    if (ending.leftWith) {
      Object.assign(task, { LastStatus: "RUNNING", DesiredStatus: ending.desired ?? "RUNNING" });
      throw awsError(ending.leftWith);
    }
    Object.assign(task, ending, { LastStatus: "STOPPED", DesiredStatus: "STOPPED" });
    if (task.Containers.every(({ ExitCode }) => ExitCode === 0)) return task;
    throw awsError("States.TaskFailed", JSON.stringify(task));
  }
  function list({ DesiredStatus, NextToken = "0" }) {
    const index = ecs.tasks.findIndex((task, at) => at >= Number(NextToken) && task.DesiredStatus === DesiredStatus);
    const hasMore = ecs.tasks.slice(index + 1).some((task) => task.DesiredStatus === DesiredStatus);
    if (index < 0) return { TaskArns: [] };
    return { TaskArns: [ecs.tasks[index].TaskArn], ...(hasMore && { NextToken: String(index + 1) }) };
  }
  function look({ Tasks: [arn] }) {
    const task = find(arn);
    if (task.DesiredStatus === "STOPPED" && --ecs.looksToStop <= 0) task.LastStatus = "STOPPED";
    return { Tasks: [task], Failures: [] };
  }
  const handlers = {
    Run,
    "Describe failure": (state) => ({ cause: JSON.stringify(state) }),
    "List tasks": list,
    "List more tasks": list,
    "Look at task": look,
    "Stop task": ({ Task }) => ({ Task: Object.assign(find(Task), { DesiredStatus: "STOPPED" }) }),
  };
  installJob(world, ({ stack }) => ({ task: fargate(stack), expectedDuration: Duration.hours(1), ...props }), handlers);
  // The world skips the waits of branches, and these are in a Map.
  const { definition } = world.jobs.report;
  // This engine's States.JsonToString drops every backslash, so a handler stands in for it.
  const { States } = definition.States.Work.Branches[0];
  States["Describe failure"] = { ...States["Describe failure"], Type: "Task", Resource: "-", Parameters: undefined };
  const noWaits = JSON.stringify(definition).replace(/"(Seconds|IntervalSeconds)":\d+/g, '"$1":0.001');
  world.jobs.report.definition = JSON.parse(noWaits);
  world.around = (step, call) => {
    if (step === "Log") ecs.runningAtRelease = ecs.running().length;
    return call();
  };
  function due(time) {
    world.setTime(`2027-03-01T${time}:00Z`);
    return world.run({ scheduledTime: `2027-03-01T${time}:00Z` }, "report");
  }
  return Object.assign(world, { ecs, due });
}

test("a container is told its run, its due time and the last one that succeeded", async () => {
  const job = await containerJob([exit(0)]);
  expect([await job.due("08:00"), await job.due("09:00")]).toEqual(["[done] report", "[done] report"]);
  const DAWNPOST_RUN_ID = expect.stringMatching(/^[\da-f-]{36}$/);
  expect(job.ecs.starts).toMatchObject([
    { DAWNPOST_RUN_ID, DAWNPOST_DUE_AT: "2027-03-01T08:00:00Z", DAWNPOST_LAST_SUCCESS_DUE_AT: "" },
    { DAWNPOST_RUN_ID, DAWNPOST_DUE_AT: "2027-03-01T09:00:00Z", DAWNPOST_LAST_SUCCESS_DUE_AT: "2027-03-01T08:00:00Z" },
  ]);
});

const PULL = "CannotPullContainerError: pull image manifest has been retried 5 time(s): not found";
const sidecar = [
  { Name: "app", ExitCode: 0 },
  { Name: "proxy", ExitCode: 2 },
];

test.each([
  [exit(3), `The container exited with code 3. ${LOG}/task1`],
  [
    exit(137, "OutOfMemoryError: Container killed due to memory usage"),
    `The container exited with code 137: out of memory. ${LOG}/task1`,
  ],
  [exit(137), `The container exited with code 137: killed. ${LOG}/task1`],
  [exit(0, undefined, { Containers: sidecar }), `The container "proxy" exited with code 2. ${LOG}/task1`],
  [
    exit(undefined, undefined, { StopCode: "TaskFailedToStart", StoppedReason: PULL }),
    `The container never started: ${PULL}.`,
  ],
  [
    exit(0, undefined, { StopCode: "UserInitiated", StoppedReason: "Task stopped by user" }),
    `The container was stopped, and exited with code 0: Task stopped by user. ${LOG}/task1`,
  ],
  [
    awsError("AmazonECS.Unknown", '[{"Reason":"Capacity is unavailable at this time."}]'),
    'The container never started: AmazonECS.Unknown: [{"Reason":"Capacity is unavailable at this time."}]',
  ],
])("failure %# has its code, reason and log, and one attempt if the job is not idempotent", async (ending, line) => {
  const job = await containerJob([ending], { idempotent: false });
  expect(await job.due("08:00")).toBe(`[failed] ${line}`);
  expect(job.ecs.starts).toHaveLength(1);
  expect(job.messages.map(({ body }) => body)).toEqual([expect.stringContaining(line)]);
  expect(JSON.stringify([job.messages, job.logs])).not.toContain(SECRET);
});

test.each(["RUNNING", "STOPPED"])("a hang left as %s is ended, and told at the first timeout", async (desired) => {
  const job = await containerJob([{ leftWith: "States.Timeout", desired }]);
  expect(await job.due("08:00")).toBe(
    `[failed] The container ran past its timeout of 3 h. It was stopped. ${LOG}/task1`,
  );
  expect(job.ecs).toMatchObject({ starts: [{}], runningAtRelease: 0, foreign: { DesiredStatus: "RUNNING" } });
  expect(job.messages).toHaveLength(1);
  const run = statesOf(job.jobs.report.definition).find(({ name }) => name === "Run");
  expect(run.TimeoutSeconds).toBe(3 * 3600);
});

test("a retry never starts beside an attempt that Step Functions has lost sight of", async () => {
  const job = await containerJob([{ leftWith: "ECS.ServerException" }, exit(1), exit(0)]);
  expect(await job.due("08:00")).toBe("[done] report");
  expect(job.ecs.starts.map(({ beside }) => beside)).toEqual([0, 0, 0]);
});

test("a container that does not stop is not retried, and the line says that it may still run", async () => {
  const job = await containerJob([{ leftWith: "ECS.ServerException" }]);
  job.ecs.looksToStop = Number.POSITIVE_INFINITY;
  expect(await job.due("08:00")).toContain("It may still be running: stop it in ECS");
  expect(job.ecs.starts).toHaveLength(1);
});

test("a chain's failure gives its own cause, and none of its input", async () => {
  const world = await startWorld("local");
  const cause = JSON.stringify({ errorMessage: "The bank is away." });
  installJob(world, ({ stack }) => ({ chain: new Fail(stack, "Pay", { error: "Error", cause }) }), {});
  expect(await world.run({ key: SECRET }, "report")).toBe("[failed] The bank is away.");
});

test("a chain that hangs has one attempt, of three times its expected duration", async () => {
  const world = await startWorld("local");
  installJob(world, ({ stack }) => ({ chain: new Pass(stack, "Pay"), expectedDuration: Duration.hours(1) }), {});
  const { spec, handlers, definition } = world.jobs.report;
  let attempts = 0;
  handlers.Run = () => {
    attempts++;
    throw awsError("States.Timeout");
  };
  expect(await world.run({}, "report")).toBe("[failed] The chain ran past its timeout of 3 h.");
  expect([attempts, (await readJob(world.platform, spec)).holders]).toEqual([1, []]);
  expect(statesOf(definition).find(({ name }) => name === "Run").TimeoutSeconds).toBe(3 * 3600);
});

test("a task's environment reaches no line, however deep in chains it lies and wherever its cause is cut", () => {
  const Overrides = { ContainerOverrides: [{ Environment: [{ Name: "KEY", Value: SECRET }] }] };
  const task = JSON.stringify({ Overrides, ...exit(1), TaskArn: arnOf("1") });
  const inChain = (Cause) =>
    JSON.stringify({ Input: SECRET, Cause, Error: "States.TaskFailed", ExecutionArn: "arn", Status: "FAILED" });
  const cuts = fc.array(fc.integer({ min: 1, max: 900 }), { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(cuts, ([first, ...others]) => {
      const Cause = others.reduce((inner, length) => inChain(inner).slice(0, length), task.slice(0, first));
      expect(outcomeOfError({ Error: "States.TaskFailed", Cause }).line).not.toContain(SECRET);
    }),
    { seed: 17 },
  );
});

test("only a handler's default timeout ends at 15 minutes, and the spec has the description and alertAfter", () => {
  const { stack, add } = ownApp();
  const props = { expectedDuration: Duration.minutes(10), description: "Pays\n{{resolve:ssm:x}}", alertAfter: 2 };
  add({ ...props, name: "function", idempotent: false });
  add({ ...props, name: "task", task: fargate(stack) });
  add({ ...props, name: "chain", chain: new Pass(stack, "Pay") });
  const definitions = definitionsIn(stack);
  const shared = { description: "Pays { {resolve:ssm:x}}", alertAfter: 2 };
  expect(["function", "task", "chain"].map((name) => definitions[name].States.Lock.Parameters.job)).toMatchObject([
    { ...shared, timeoutSeconds: 900, retries: 0 },
    { ...shared, timeoutSeconds: 1800, retries: 3 },
    { ...shared, timeoutSeconds: 1800, retries: 3 },
  ]);
  expect(definitions.chain_chain.TimeoutSeconds).toBe(1800);
});

test("the machines are valid, and a chain has what is granted to its job, with no cycle", () => {
  const { stack, add, lambda } = ownApp();
  add({ name: "task", task: fargate(stack), verify: lambda() });
  const job = add({ name: "chain", chain: new LambdaInvoke(stack, "Pay", { lambdaFunction: lambda() }) });
  job.stateMachine.addToRolePolicy(new PolicyStatement({ actions: ["sqs:SendMessage"], resources: ["*"] }));
  for (const definition of Object.values(definitionsIn(stack))) {
    expect(validateAsl(definition, { checkArn: false, checkPaths: true }).errors).toEqual([]);
  }
  const template = Template.fromStack(stack);
  const machines = Object.values(template.findResources("AWS::StepFunctions::StateMachine"));
  const [, parent, chain] = machines.map(({ Properties }) => Properties.RoleArn);
  expect(chain).toEqual(parent);
  const policies = JSON.stringify(template.findResources("AWS::IAM::Policy"));
  for (const action of ["runTask", "listTasks", "describeTasks", "stopTask"]) {
    expect(policies.toLowerCase()).toContain(`ecs:${action.toLowerCase()}`);
  }
});

test("a stack with a task and a chain passes CloudFormation's rules", () => {
  const [{ warnings }] = synthesize((app) => {
    const stack = new Stack(app, "Own");
    const monitor = new JobMonitor(stack, "Monitor", { environmentName: "ops", alerts: "off" });
    const job = { monitor, schedule: { every: Duration.hours(6), from: "start" }, expectedDuration: Duration.hours(1) };
    new ScheduledJob(stack, "Task", { ...job, name: "task", task: fargate(stack) });
    new ScheduledJob(stack, "Chain", { ...job, name: "chain", chain: new Pass(stack, "Pay") });
  });
  expect(warnings).toEqual([]);
});
