import { Stack } from "aws-cdk-lib";
import { CfnStateMachine } from "aws-cdk-lib/aws-stepfunctions";

type Resolved = string | { "Fn::Join": [string, unknown[]] };

/** Each job's state machine as CDK produces it, for the local runner. That calls handlers by state name, so ARNs do not matter. */
export function definitionsIn(stack: Stack): Record<string, object> {
  const machines = stack.node.findAll().filter((construct) => construct instanceof CfnStateMachine);
  return Object.fromEntries(
    machines.map((machine) => {
      const resolved: Resolved = Stack.of(machine).resolve(machine.definitionString);
      const parts = typeof resolved === "string" ? [resolved] : resolved["Fn::Join"][1];
      const text = parts
        .map((part) => (typeof part === "string" ? part : "arn:aws:lambda:local:0:function:local"))
        .join("");
      return [String(machine.stateMachineName).split("_").slice(2).join("_"), JSON.parse(text)];
    }),
  );
}
