import { once } from "node:events";
import { SFNClient } from "@aws-sdk/client-sfn";
import { describe, expect, test, vi } from "vitest";
import { StepFunctions } from "../../functions/platform/aws/step-functions.js";
import { Processes } from "../../functions/platform/local/processes.js";
import { MACHINES, startAws } from "../support/aws.js";
import { loseReply, startProcesses } from "./sides.js";

async function open(side) {
  const runs = [];
  const runner = (job, input, id, signal) =>
    new Promise((end) => {
      runs.push({ job, input, id, end });
      signal.addEventListener("abort", () => end("[failed] Stopped."));
    });
  if (side === "processes") return { runs, executions: new Processes(runner) };
  return { runs, aws: await startAws(runner), executions: new StepFunctions(new SFNClient(), MACHINES) };
}

describe.each(["processes", "Step Functions"])("Executions as %s", (side) => {
  test("run the job with its input, each under an id of its own, and keep the outcome line", async () => {
    const { executions, runs } = await open(side);
    for (const line of ["[posted] a", "[failed] No model."]) {
      const id = await executions.start("publish", { date: "2027-03-01" });
      expect(runs.at(-1)).toMatchObject({ job: "publish", input: { date: "2027-03-01" }, id });
      expect(await executions.state(id)).toEqual({ status: "running" });
      runs.at(-1).end(line);
      await vi.waitFor(async () => expect(await executions.state(id)).toMatchObject({ status: "ended", line }));
    }
    expect(runs[0].id).not.toBe(runs[1].id);
  });

  test("stop one execution only, and may be told twice", async () => {
    const { executions } = await open(side);
    const [first, second] = [await executions.start("a", {}), await executions.start("a", {})];
    await executions.stop(first);
    await executions.stop(first);
    expect(await executions.state(first)).toMatchObject({ status: "ended", how: "was stopped" });
    expect(await executions.state(second)).toEqual({ status: "running" });
  });

  test("never call an execution dead that they cannot see", async () => {
    const { executions } = await open(side);
    for (const id of ["1/run/another-machine", `${MACHINES.replace("stateMachine", "execution")}a:unseen`]) {
      expect(await executions.state(id)).toEqual({ status: "unknown" });
    }
  });
});

test("Step Functions: a start whose reply is lost runs once", async () => {
  const { aws, executions, runs } = await open("Step Functions");
  const lost = loseReply(aws, () => true);
  const id = await executions.start("a", {});
  expect(JSON.parse((await lost).body).name).toMatch(/^[\w-]{1,80}$/);
  expect(runs).toMatchObject([{ id }]);
});

test("Step Functions: a timeout, which has no cause, and a failure outside the job are told in words", async () => {
  const { aws, executions } = await open("Step Functions");
  const id = await executions.start("a", {});
  aws.executions.get(id).state = { status: "TIMED_OUT" };
  expect(await executions.state(id)).toEqual({ status: "ended", how: "timed out" });
  aws.executions.get(id).state = { status: "FAILED", error: "States.Runtime", cause: "Bad path" };
  expect(await executions.state(id)).toEqual({ status: "ended", how: "failed outside its error handling (Bad path)" });
});

test("processes: another process's execution runs until it is stopped", async () => {
  const [child] = await startProcesses(
    1,
    `import { Processes } from "./local/processes.js";
    process.send(await new Processes(() => new Promise(() => setInterval(() => {}, 1000))).start("a", {}));`,
  );
  const { executions } = await open("processes");
  expect(await executions.state(child.said)).toEqual({ status: "running" });
  await Promise.all([once(child, "exit"), executions.stop(child.said)]);
  expect(await executions.state(child.said)).toMatchObject({ status: "ended" });
});
