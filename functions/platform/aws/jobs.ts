import { DynamoDBClient } from "@aws-sdk/client-dynamodb";
import { SSMClient } from "@aws-sdk/client-ssm";
import { UsageError } from "../errors.js";
import { kindOf } from "../message-kind.js";
import { type MonitorResources, parameterPath } from "../names.js";
import { decodeRecord } from "../records.js";
import type { JobPlatform, Message } from "../seams.js";
import { oneLine } from "../text.js";
import { clientConfig } from "./client-config.js";
import { ParameterStore } from "./parameter-store.js";
import { TableLedger } from "./table-ledger.js";

export interface AwsJobPlatform extends JobPlatform {
  env: string;
  parameters: ParameterStore;
  resources: MonitorResources;
}

const clients = new Map<string, unknown>();

/** One client of a kind per process, so that a warm function reuses its connections. */
export function shared<T>(Client: new (config: ReturnType<typeof clientConfig>) => T, service: string): T {
  const key = `${service} ${process.env.AWS_REGION} ${process.env.AWS_ENDPOINT_URL}`;
  if (!clients.has(key)) clients.set(key, new Client(clientConfig()));
  return clients.get(key) as T;
}

/** The jobs layer's seams on AWS. Functions and the CLI both find a deployment by its name alone. */
export async function connectJobs(env = process.env.DAWNPOST_ENV, now = Date.now): Promise<AwsJobPlatform> {
  if (!env) throw new UsageError("DAWNPOST_ENV is not set. For processBatch, set batches: true on the ScheduledJob.");
  const parameters = new ParameterStore(shared(SSMClient, "ssm"), env);
  const stored = await parameters.get("monitor");
  if (!stored) {
    const region = await shared(SSMClient, "ssm").config.region();
    throw new UsageError(
      `There is no deployment "${env}" in ${region}: ${parameterPath(env, "monitor")} is missing. Check the profile and region, or run "npx cdk deploy -c env=${env}".`,
    );
  }
  const resources = decodeRecord<MonitorResources>(stored, parameterPath(env, "monitor"));
  async function send(message: Message) {
    const { subject, body } = message;
    // SNS counts the subject in a way that it does not document, so stay under 100 bytes.
    let Subject = oneLine(subject, 99);
    for (let max = 98; Buffer.byteLength(Subject) > 99; max--) Subject = oneLine(subject, max);
    const { PublishCommand, SNSClient } = await import("./sns.js");
    const command = new PublishCommand({
      TopicArn: resources.topic,
      Subject,
      Message: body.slice(0, 60_000).toWellFormed(),
      MessageAttributes: { kind: { DataType: "String", StringValue: kindOf(message) } },
    });
    await shared(SNSClient, "sns").send(command);
  }
  // Most invocations touch no execution and send nothing, so those two clients load on demand.
  async function stepFunctions() {
    const { SFNClient, StepFunctions } = await import("./step-functions.js");
    return new StepFunctions(shared(SFNClient, "sfn"), resources.machines);
  }
  return {
    env,
    now,
    resources,
    parameters,
    flag: `--env ${env}`,
    ledger: new TableLedger(shared(DynamoDBClient, "dynamodb"), resources.table, now),
    executions: {
      start: async (job, input) => (await stepFunctions()).start(job, input),
      stop: async (id) => (await stepFunctions()).stop(id),
      state: async (id) => (await stepFunctions()).state(id),
    },
    messages: { send },
  };
}
