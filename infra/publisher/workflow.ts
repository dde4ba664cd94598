import type { IFunction } from "aws-cdk-lib/aws-lambda";
import { Choice, Condition, type IChainable, Pass, Wait, WaitTime } from "aws-cdk-lib/aws-stepfunctions";
import type { Construct } from "constructs";
import { STEP_SECONDS, type StepName } from "../../functions/pipeline/jobs.js";
import type { Progress } from "../../functions/pipeline/run.js";
import { ownStep } from "../jobs/states.js";

/** Where each step may lead. A step names its choice in `next`. */
const ROUTES: Record<StepName, [Progress["next"], ...Progress["next"][]]> = {
  Pick: ["Write", "Check", "Build", "Consume", "Pick", "Done"],
  Write: ["Check", "Pick"],
  Check: ["Build", "Write", "Pick", "Done"],
  Build: ["Deploy"],
  Deploy: ["Verify", "Pick"],
  Verify: ["Consume", "Wait"],
  Consume: ["Pick", "Done"],
};

/** The publisher's states between Lock and Log. */
export function publishingSteps(scope: Construct, functionFor: (step: StepName) => IFunction): IChainable {
  const names = Object.keys(ROUTES) as StepName[];
  const tasks = Object.fromEntries(
    names.map((name) => [name, ownStep(scope, name, functionFor(name), STEP_SECONDS[name])]),
  ) as Record<StepName, ReturnType<typeof ownStep>>;
  const wait = new Wait(scope, "Wait", { time: WaitTime.secondsPath("$.waitSeconds") });
  const states = { ...tasks, Wait: wait, Done: new Pass(scope, "Done") };
  wait.next(tasks.Verify);
  for (const name of names) {
    const [only, ...others] = ROUTES[name];
    if (others.length === 0) tasks[name].next(states[only]);
    else {
      // With no default, an unknown choice fails the run.
      const choice = new Choice(scope, `After ${name}`);
      for (const next of ROUTES[name]) choice.when(Condition.stringEquals("$.next", next), states[next]);
      tasks[name].next(choice);
    }
  }
  return tasks.Pick;
}
