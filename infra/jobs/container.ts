import { Duration } from "aws-cdk-lib";
import type { ISecurityGroup, SubnetSelection } from "aws-cdk-lib/aws-ec2";
import {
  type ContainerDefinition,
  FargatePlatformVersion,
  type ICluster,
  type TaskDefinition,
} from "aws-cdk-lib/aws-ecs";
import * as sfn from "aws-cdk-lib/aws-stepfunctions";
import { EcsFargateLaunchTarget, EcsRunTask } from "aws-cdk-lib/aws-stepfunctions-tasks";
import type { Construct } from "constructs";
import type { ContainerFacts } from "../../functions/jobs/service-failure.js";
import type { JobSpec } from "../../functions/jobs/spec.js";
import { UsageError } from "../../functions/platform/errors.js";
import { FINAL_ERROR } from "./states.js";
import { stopContainers } from "./stop-containers.js";

export interface FargateTask {
  cluster: ICluster;
  taskDefinition: TaskDefinition;
  /** The one that does the work. @default the first essential container */
  container?: ContainerDefinition;
  /** @default the container's own */
  command?: string[];
  /** @default the private subnets, or the public ones with `assignPublicIp` */
  subnets?: SubnetSelection;
  /** @default a new group that lets nothing in */
  securityGroups?: ISecurityGroup[];
  /** A task in a public subnet needs this to pull its image. @default false */
  assignPublicIp?: boolean;
}

/** A timeout does not say which task it was, so each carries its run's id as its group. CDK has no prop for that. */
class RunTaskInGroup extends EcsRunTask {
  override toStateJson(queryLanguage?: sfn.QueryLanguage): object {
    const state = super.toStateJson(queryLanguage) as { Parameters: object };
    return { ...state, Parameters: { ...state.Parameters, "Group.$": "$.run_id" } };
  }
}

function factsOf({ containerName, logDriverConfig }: ContainerDefinition, spec: JobSpec): ContainerFacts {
  const options = logDriverConfig?.logDriver === "awslogs" ? logDriverConfig.options : undefined;
  return {
    name: containerName,
    timeoutSeconds: spec.timeoutSeconds,
    logGroup: options?.["awslogs-group"],
    streamPrefix: options?.["awslogs-stream-prefix"],
  };
}

function runTask(scope: Construct, task: FargateTask, container: ContainerDefinition, spec: JobSpec): EcsRunTask {
  const { cluster, taskDefinition, command, subnets, securityGroups, assignPublicIp } = task;
  const environment = [
    { name: "DAWNPOST_RUN_ID", value: sfn.JsonPath.stringAt("$.run_id") },
    { name: "DAWNPOST_DUE_AT", value: sfn.JsonPath.stringAt("$.due_at") },
    { name: "DAWNPOST_LAST_SUCCESS_DUE_AT", value: sfn.JsonPath.stringAt("$.last_success_due_at") },
  ];
  return new RunTaskInGroup(scope, "Run", {
    ...{ cluster, taskDefinition, subnets, securityGroups, assignPublicIp },
    integrationPattern: sfn.IntegrationPattern.RUN_JOB,
    launchTarget: new EcsFargateLaunchTarget({ platformVersion: FargatePlatformVersion.LATEST }),
    containerOverrides: [{ containerDefinition: container, command, environment }],
    taskTimeout: sfn.Timeout.duration(Duration.seconds(spec.timeoutSeconds)),
    resultPath: "$.task",
  });
}

/** Ends a failed attempt, once nothing of it runs any more. The cause is for service-failure.ts. */
function failAttempt(scope: Construct, task: FargateTask, facts: ContainerFacts): sfn.IChainable {
  const describe = new sfn.Pass(scope, "Describe failure", {
    parameters: { "cause.$": "States.JsonToString($)" },
    resultPath: "$.failure",
  });
  const causePath = "$.failure.cause";
  const isFinal = sfn.Condition.or(
    sfn.Condition.isPresent("$.stopError"),
    sfn.Condition.stringEquals("$.error.Error", sfn.Errors.TIMEOUT),
  );
  const mayRetry = new sfn.Choice(scope, "May retry?")
    .when(isFinal, new sfn.Fail(scope, "Give up", { error: FINAL_ERROR, causePath }))
    .otherwise(new sfn.Fail(scope, "Attempt failed", { error: "ContainerFailed", causePath }));
  const stop = stopContainers(scope, task).addCatch(describe, { resultPath: "$.stopError" });
  // A task moves from the first list to the second, so in this order none slips between them.
  const parameters = {
    container: facts,
    statuses: ["RUNNING", "STOPPED"],
    "run_id.$": "$.run_id",
    "error.$": "$.error",
  };
  return new sfn.Pass(scope, "Note failure", { parameters }).next(stop).next(describe).next(mayRetry);
}

/** The states that make one attempt at a Fargate task. */
export function containerAttempt(scope: Construct, task: FargateTask, spec: JobSpec): sfn.IChainable {
  const container = task.container ?? task.taskDefinition.defaultContainer;
  if (!container || !task.taskDefinition.isFargateCompatible) {
    throw new UsageError(
      `Job "${spec.name}": the task needs a Fargate task definition that already has its container.`,
    );
  }
  const fail = failAttempt(scope, task, factsOf(container, spec));
  const run = runTask(scope, task, container, spec).addCatch(fail, { resultPath: "$.error" });

  // A container that is stopped from outside may exit 0 with its work half done.
  const wasStopped = sfn.Condition.not(sfn.Condition.stringEquals("$.task.StopCode", "EssentialContainerExited"));
  const stopped = new sfn.Pass(scope, "Stopped from outside", {
    parameters: { Error: sfn.Errors.TASKS_FAILED, "Cause.$": "States.JsonToString($.task)" },
    resultPath: "$.error",
  });
  const done = new sfn.Pass(scope, "Exited", { parameters: { "taskArn.$": "$.task.TaskArn" } });
  run.next(
    new sfn.Choice(scope, "Exited by itself?")
      .when(sfn.Condition.isNotPresent("$.task.StopCode"), done)
      .when(wasStopped, stopped.next(fail))
      .otherwise(done),
  );

  // A variable cannot be null.
  const noSuccess = new sfn.Pass(scope, "No success yet", {
    parameters: { "run_id.$": "$.run_id", "due_at.$": "$.due_at", last_success_due_at: "" },
  });
  return new sfn.Choice(scope, "First run?")
    .when(sfn.Condition.isNull("$.last_success_due_at"), noSuccess.next(run))
    .otherwise(run);
}
