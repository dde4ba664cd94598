import { randomUUID } from "node:crypto";
import {
  DescribeExecutionCommand,
  type SFNClient,
  StartExecutionCommand,
  StopExecutionCommand,
} from "@aws-sdk/client-sfn";
import type { ExecutionState, Executions } from "../seams.js";
import { tolerate } from "./client-config.js";

export { SFNClient } from "@aws-sdk/client-sfn";

const ENDINGS: Record<string, string> = {
  SUCCEEDED: "ended",
  FAILED: "failed outside its error handling",
  TIMED_OUT: "timed out",
  ABORTED: "was stopped",
};

export class StepFunctions implements Executions {
  /** `machines` is a state machine's ARN up to the job's name. */
  constructor(
    private readonly client: SFNClient,
    private readonly machines: string,
  ) {}

  async start(job: string, input: object): Promise<string> {
    const stateMachineArn = this.machines + job;
    // With a name, the SDK's retry cannot start a second execution.
    const name = randomUUID();
    const command = new StartExecutionCommand({ stateMachineArn, name, input: JSON.stringify(input) });
    await this.client.send(command).catch(tolerate("ExecutionAlreadyExists"));
    return `${stateMachineArn.replace(":stateMachine:", ":execution:")}:${name}`;
  }

  async stop(executionArn: string): Promise<void> {
    const command = new StopExecutionCommand({ executionArn, cause: "A newer run replaced it." });
    await this.client.send(command).catch(tolerate("ExecutionDoesNotExist"));
  }

  async state(executionArn: string): Promise<ExecutionState> {
    if (!executionArn.startsWith("arn:")) return { status: "unknown" };
    const command = new DescribeExecutionCommand({ executionArn });
    // The lookup is eventually consistent, so "does not exist" proves nothing.
    const found = await this.client.send(command).catch(tolerate("ExecutionDoesNotExist"));
    if (!found) return { status: "unknown" };
    const how = ENDINGS[found.status ?? ""];
    if (!how) return { status: "running" };
    const line = found.output ? JSON.parse(found.output).line : found.error === "JobFailed" ? found.cause : undefined;
    return { status: "ended", how: found.cause && !line ? `${how} (${found.cause})` : how, line };
  }
}
