import { DynamoDB } from "@aws-sdk/client-dynamodb";
import { S3 } from "@aws-sdk/client-s3";
import { Scheduler } from "@aws-sdk/client-scheduler";
import { SFN } from "@aws-sdk/client-sfn";
import { SNS } from "@aws-sdk/client-sns";
import { SSM } from "@aws-sdk/client-ssm";
import { onTestFinished, vi } from "vitest";
import { connectJobs } from "../../functions/platform/aws/jobs.js";
import { withSite } from "../../functions/platform/aws/platform.js";
import { serve } from "./http.js";
import { startLambdas } from "./lambdas.js";
import { startModelServer } from "./model-server.js";
import { startMoto } from "./moto.js";
import { scratch } from "./scratch.js";
import { addSite, originPath, REGION, synthesize } from "./template.js";
import { dawnpost } from "./world.js";

export const ENV = "proof";

/** moto's own CloudFormation reports success without making everything, so each resource is made by its API. */
const CREATE = {
  async "S3::Bucket"({ name: Bucket, VersioningConfiguration }) {
    await new S3().createBucket({ Bucket, CreateBucketConfiguration: { LocationConstraint: REGION } });
    if (VersioningConfiguration) await new S3().putBucketVersioning({ Bucket, VersioningConfiguration });
  },
  "DynamoDB::Table": (table) => new DynamoDB().createTable({ ...table, TableName: table.name }),
  "SSM::Parameter": (parameter) => new SSM().putParameter(parameter),
  "SNS::Topic": ({ name }) => new SNS().createTopic({ Name: name }),
  // moto needs Docker to call a function, so `publish` below delivers to those.
  "SNS::Subscription": (subscription) => subscription.Protocol === "lambda" || new SNS().subscribe(subscription),
  "StepFunctions::StateMachine": ({ StateMachineName: name, DefinitionString: definition, RoleArn: roleArn }) =>
    new SFN().createStateMachine({ name, definition, roleArn }),
  "Scheduler::Schedule": (schedule) => new Scheduler().createSchedule(schedule),
};

/** CloudFront without its cache: the stack's function, origin and error pages. */
async function viaCloudFront(stack, url) {
  const [{ DistributionConfig: config }] = stack.all("CloudFront::Distribution");
  const [Bucket] = config.Origins[0].DomainName.split(".");
  async function object(status, path) {
    const { Body, ContentType } = await new S3().getObject({ Bucket, Key: decodeURIComponent(path.slice(1)) });
    return [status, await Body.transformToByteArray(), { "content-type": ContentType }];
  }
  const missing = config.CustomErrorResponses.find(({ ErrorCode }) => ErrorCode === 403);
  return object(200, originPath(stack, url.split("?")[0]))
    .catch(() => object(missing.ResponseCode, missing.ResponsePagePath))
    .catch(() => [403, "AccessDenied"]);
}

/** Synthesizes a site's stack and brings it up: its data and state machines in moto, and its bundles on Node 24. */
export async function deploy(settings) {
  const [moto, cdn] = await Promise.all([startMoto(), serve(({ url }) => viaCloudFront(stack, url))]);
  const site = { title: "Field Notes", url: `${cdn.url}/notes/`, ...settings.site };
  const [stack] = synthesize((app) => addSite(app, ENV, { ...settings, site }));
  const lambdas = startLambdas(stack, moto.url);
  const [messages, deliveries] = [[], []];

  function publish({ Subject, Message, TopicArn }) {
    for (const { Endpoint, Protocol, TopicArn: topic } of stack.all("SNS::Subscription")) {
      if (Protocol !== "lambda" || topic !== TopicArn) continue;
      deliveries.push(lambdas.invoke(Endpoint, { Records: [{ Sns: { Subject, Message } }] }));
    }
    messages.push({ subject: Subject.replace(/^\[.*?\] /, ""), body: Message });
  }

  const [started, endings] = [[], new Map()];
  async function allEnded() {
    for (const id of started.filter((each) => !endings.has(each))) {
      const ended = async () => (await platform.executions.state(id)).status === "ended";
      await vi.waitUntil(ended, { timeout: 120_000, interval: 250 });
    }
  }

  /** moto fails to start an execution while it holds another. So each start makes its machine anew, and endings are kept here. */
  async function stepFunctions({ headers, body }, pass) {
    const { stateMachineArn, executionArn } = JSON.parse(body);
    const starting = headers["x-amz-target"].endsWith("StartExecution");
    if (starting) {
      await allEnded();
      for (const { arn } of stack.all("StepFunctions::StateMachine"))
        await new SFN().deleteStateMachine({ stateMachineArn: arn });
      await CREATE["StepFunctions::StateMachine"](stack.resources.find(({ arn }) => arn === stateMachineArn));
    }
    const answer = endings.get(executionArn) ?? (await pass());
    const described = answer[0] === 200 ? JSON.parse(answer[1]) : {};
    if (starting) started.push(described.executionArn);
    if (/SUCCEEDED|FAILED/.test(described.status)) endings.set(executionArn, answer);
    return answer;
  }

  moto.intercept = async (request, pass) => {
    if (request.service === "cloudfront") return [201, "<Invalidation><Id>1</Id></Invalidation>"];
    if (request.service === "states") return stepFunctions(request, pass);
    if (request.service === "lambda") {
      const { result, error } = await lambdas.invoke(
        decodeURIComponent(request.url.split("/")[3]),
        JSON.parse(request.body),
      );
      return [200, JSON.stringify(error ?? result), error && { "x-amz-function-error": "Unhandled" }];
    }
    const form = request.service === "sns" && Object.fromEntries(new URLSearchParams(request.body));
    if (form.Action === "Publish") publish(form);
    return pass();
  };
  for (const [type, create] of Object.entries(CREATE)) for (const resource of stack.all(type)) await create(resource);

  /** Waits for every execution and delivery, and gives the line of the job's last execution. */
  async function idle(job = "publish") {
    await allEnded();
    await Promise.all(deliveries);
    const { line, how } = await platform.executions.state(started.findLast((id) => id.includes(`_${job}:`)) ?? "");
    return line ?? how;
  }

  const platform = await withSite(await connectJobs(ENV));
  const cwd = scratch();
  const ownersModel = await startModelServer();
  onTestFinished(ownersModel.close);
  vi.stubEnv("AWS_ENDPOINT_URL_BEDROCK_RUNTIME", ownersModel.url);
  return {
    stack,
    moto,
    lambdas,
    platform,
    messages,
    idle,
    started,
    requests: () => [...moto.requests, ...lambdas.modelCalls],
    async run(input = {}, job = "publish") {
      await platform.executions.start(job, input);
      return idle(job);
    },
    cli: (...args) => dawnpost([...args, "--env", ENV], { cwd }),
    keys: async (folder) => (await platform.files.list(folder)).map(({ key }) => key.slice(folder.length)).sort(),
    async page(path) {
      const response = await fetch(site.url + path);
      return { status: response.status, text: await response.text() };
    },
  };
}
