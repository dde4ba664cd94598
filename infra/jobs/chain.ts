import { Duration } from "aws-cdk-lib";
import * as sfn from "aws-cdk-lib/aws-stepfunctions";
import { StepFunctionsStartExecution } from "aws-cdk-lib/aws-stepfunctions-tasks";
import type { Construct } from "constructs";
import type { JobSpec } from "../../functions/jobs/spec.js";
import { machineName } from "../../functions/platform/names.js";
import { span } from "../../functions/platform/time.js";
import type { JobMonitor } from "./job-monitor.js";
import { FINAL_ERROR } from "./states.js";

// Only a task or a whole execution can have a timeout, so each attempt at a chain is an execution of its own.

/** No job's name has an underscore. */
const chainOf = (spec: JobSpec) => `${spec.name}_chain`;

/** The state that makes one attempt. */
export function chainAttempt(scope: Construct, monitor: JobMonitor, spec: JobSpec): sfn.IChainable {
  const timedOut = new sfn.Fail(scope, "Timed out", {
    error: FINAL_ERROR,
    cause: `The chain ran past its timeout of ${span(spec.timeoutSeconds * 1000)}.`,
  });
  // By name, as the two machines share a role, whose policy could not otherwise refer to this one.
  const stateMachine = sfn.StateMachine.fromStateMachineArn(scope, "ChainByName", monitor.machineArn(chainOf(spec)));
  return new StepFunctionsStartExecution(scope, "Run", {
    stateMachine,
    integrationPattern: sfn.IntegrationPattern.RUN_JOB,
    input: sfn.TaskInput.fromJsonPathAt("$"),
    outputPath: "$.Output",
    taskTimeout: sfn.Timeout.duration(Duration.seconds(spec.timeoutSeconds)),
  }).addCatch(timedOut, { errors: [sfn.Errors.TIMEOUT] });
}

interface ChainMachineProps {
  monitor: JobMonitor;
  spec: JobSpec;
  chain: sfn.IChainable;
  /** The job's own machine. What is granted to it holds for the chain too. */
  parent: sfn.StateMachine;
}

export function addChainMachine(scope: Construct, { monitor, spec, chain, parent }: ChainMachineProps): void {
  const machine = new sfn.StateMachine(scope, "Chain", {
    stateMachineName: machineName(monitor.environmentName, chainOf(spec)),
    definitionBody: sfn.DefinitionBody.fromChainable(chain),
    timeout: Duration.seconds(spec.timeoutSeconds),
    role: parent.role,
  });
  parent.node.defaultChild?.node.addDependency(machine);
}
