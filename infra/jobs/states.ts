import { Duration } from "aws-cdk-lib";
import type { IFunction } from "aws-cdk-lib/aws-lambda";
import { JitterType, type RetryProps, Timeout } from "aws-cdk-lib/aws-stepfunctions";
import { LambdaInvoke, type LambdaInvokeProps } from "aws-cdk-lib/aws-stepfunctions-tasks";
import type { Construct } from "constructs";
import { BACKOFF } from "../../functions/jobs/spec.js";

/** Our own name for a passing fault, Lambda's service errors, and each way in which a function is cut short. */
const TRANSIENT = [
  "TransientError",
  "Lambda.ServiceException",
  "Lambda.AWSLambdaException",
  "Lambda.SdkClientException",
  "Lambda.ClientExecutionTimeoutException",
  "Lambda.TooManyRequestsException",
  "Lambda.Unknown",
  "Sandbox.Timedout",
  "Runtime.OutOfMemory",
  "Runtime.ExitError",
  "States.Timeout",
];

/** Ends the work with no retry: after a hang, which would be reported hours later, or while an attempt may still run. */
export const FINAL_ERROR = "NotToBeRetried";

export const backoff = (errors: string[], maxAttempts: number): RetryProps => ({
  errors,
  maxAttempts,
  interval: Duration.seconds(BACKOFF.intervalSeconds),
  backoffRate: BACKOFF.rate,
  maxDelay: Duration.seconds(BACKOFF.maxSeconds),
  jitterStrategy: JitterType.FULL,
});

/** A task whose result is the function's own, with no retries yet. */
export const invoke = (
  scope: Construct,
  name: string,
  lambdaFunction: IFunction,
  seconds: number,
  props: Partial<LambdaInvokeProps> = {},
): LambdaInvoke =>
  new LambdaInvoke(scope, name, {
    lambdaFunction,
    payloadResponseOnly: true,
    retryOnServiceExceptions: false,
    // The function's own timeout comes first, so that a retry does not start beside it.
    taskTimeout: Timeout.duration(Duration.seconds(seconds + 10)),
    ...props,
  });

/** One of dawnpost's own steps: safe to repeat, and retried on passing faults only. */
export function ownStep(...args: Parameters<typeof invoke>): LambdaInvoke {
  const task = invoke(...args);
  task.addRetry(backoff(TRANSIENT, 3));
  return task;
}
