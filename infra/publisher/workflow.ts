import type { IFunction } from "aws-cdk-lib/aws-lambda";
import { Choice, Condition, type IChainable, Pass, Wait, WaitTime } from "aws-cdk-lib/aws-stepfunctions";
import type { Construct } from "constructs";
import { STEP_SECONDS } from "../../functions/pipeline/jobs.js";
import { ROUTES, type StepName } from "../../functions/pipeline/next-step.js";
import { ownStep } from "../jobs/states.js";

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
