import { Duration } from "aws-cdk-lib";
import type { ICluster, TaskDefinition } from "aws-cdk-lib/aws-ecs";
import * as sfn from "aws-cdk-lib/aws-stepfunctions";
import { CallAwsService } from "aws-cdk-lib/aws-stepfunctions-tasks";
import type { Construct } from "constructs";
import { backoff } from "./states.js";

// Step Functions only tries to stop a task that it gives up on, and does not wait for it. These states make sure.

const SECONDS_BETWEEN_LOOKS = 10;
/** Fargate kills a container 2 minutes after asking it to stop, at the latest. */
const MAX_LOOKS = 30;
/** The time to allow for stopping, with the calls to ECS. */
export const STOP_SECONDS = MAX_LOOKS * SECONDS_BETWEEN_LOOKS + 120;

interface Where {
  cluster: ICluster;
  taskDefinition: TaskDefinition;
}

interface Call {
  action: "listTasks" | "describeTasks" | "stopTask";
  parameters: object;
  resultPath: string;
}

function callEcs(scope: Construct, name: string, { cluster }: Where, { action, parameters, resultPath }: Call) {
  const call = new CallAwsService(scope, name, {
    service: "ecs",
    action,
    parameters: { Cluster: cluster.clusterArn, ...parameters },
    // A listing of Fargate tasks has no resource, and CDK's own grant for running a task covers the other two.
    iamResources: ["*"],
    taskTimeout: sfn.Timeout.duration(Duration.seconds(15)),
    resultPath,
  });
  return call.addRetry(backoff([sfn.Errors.ALL], 3));
}

/** Given `arn`, `run_id` and `looks`, stops that task if it is the run's, and waits for its end. */
function stopIfOwn(scope: Construct, where: Where): sfn.IChainable {
  const look = callEcs(scope, "Look at task", where, {
    action: "describeTasks",
    parameters: { "Tasks.$": "States.Array($.arn)" },
    resultPath: "$.found",
  });
  const stop = callEcs(scope, "Stop task", where, {
    action: "stopTask",
    parameters: { "Task.$": "$.arn", Reason: "dawnpost ended this attempt." },
    resultPath: sfn.JsonPath.DISCARD,
  });
  const wait = new sfn.Wait(scope, "Let it stop", {
    time: sfn.WaitTime.duration(Duration.seconds(SECONDS_BETWEEN_LOOKS)),
  });
  const count = new sfn.Pass(scope, "Count looks", {
    parameters: { "arn.$": "$.arn", "run_id.$": "$.run_id", "looks.$": "States.MathAdd($.looks, 1)" },
  });
  const task = "$.found.Tasks[0]";
  const foreign = new sfn.Pass(scope, "Not this run's", { result: sfn.Result.fromObject({}) });
  const ended = new sfn.Pass(scope, "Task ended", {
    parameters: { "TaskArn.$": "$.arn", "CreatedAt.$": `${task}.CreatedAt` },
  });
  const stuck = new sfn.Fail(scope, "Task does not stop", { error: "StillRunning" });
  return look.next(
    new sfn.Choice(scope, "Still running?")
      .when(sfn.Condition.isNotPresent(`${task}.Group`), foreign)
      .when(sfn.Condition.not(sfn.Condition.stringEqualsJsonPath(`${task}.Group`, "$.run_id")), foreign)
      .when(sfn.Condition.stringEquals(`${task}.LastStatus`, "STOPPED"), ended)
      .when(sfn.Condition.numberGreaterThanEquals("$.looks", MAX_LOOKS), stuck)
      .otherwise(stop.next(wait).next(count).next(look)),
  );
}

/** Given `status` and `run_id`, goes through the family's tasks that ECS wants in that status. */
function stopListed(scope: Construct, where: Where): sfn.IChainable {
  const list = (name: string, page: object) =>
    callEcs(scope, name, where, {
      action: "listTasks",
      parameters: { Family: where.taskDefinition.family, "DesiredStatus.$": "$.status", ...page },
      resultPath: "$.page",
    });
  const eachTask = new sfn.Map(scope, "Each task", {
    itemsPath: "$.page.TaskArns",
    itemSelector: { "arn.$": "$$.Map.Item.Value", "run_id.$": "$.run_id", looks: 0 },
    maxConcurrency: 5,
    resultPath: "$.tasks",
  }).itemProcessor(stopIfOwn(scope, where));
  const listMore = list("List more tasks", { "NextToken.$": "$.page.NextToken" });
  const hasMore = new sfn.Choice(scope, "More tasks?")
    .when(sfn.Condition.isPresent("$.page.NextToken"), listMore.next(eachTask))
    .otherwise(new sfn.Pass(scope, "Listed all", { outputPath: "$.tasks" }));
  return list("List tasks", {}).next(eachTask).next(hasMore);
}

/** Given `statuses` and `run_id`, ends when no task of that run is left running, and puts them into `stopped`. */
export function stopContainers(scope: Construct, where: Where): sfn.Map {
  return new sfn.Map(scope, "Stop containers", {
    itemsPath: "$.statuses",
    itemSelector: { "status.$": "$$.Map.Item.Value", "run_id.$": "$.run_id" },
    maxConcurrency: 1,
    resultPath: "$.stopped",
  }).itemProcessor(stopListed(scope, where));
}
