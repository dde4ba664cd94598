import { CreateTableCommand, DynamoDBClient } from "@aws-sdk/client-dynamodb";
import { CreateBucketCommand, S3Client } from "@aws-sdk/client-s3";
import dynalite from "dynalite";
import { buildApp } from "fauxqs";
import { onTestFinished, vi } from "vitest";
import { listen, serve } from "./http.js";

export const MACHINES = "arn:aws:states:eu-central-1:123456789012:stateMachine:dawnpost_test_";

const json = (body, status = 200) => [status, JSON.stringify(body), { "content-type": "application/x-amz-json-1.0" }];
const refuse = (type) => json({ __type: type, message: type }, 400);
const s3Error = (status, code) => [status, `<Error><Code>${code}</Code></Error>`];

/** fauxqs ignores conditions on writes, so they are judged here, one write at a time, as S3 documents them. */
function s3On(app) {
  const inject = ({ method, url, headers, bytes }) =>
    app.inject({ method, url, headers, payload: bytes?.length ? bytes : undefined });
  const etagOf = async (url) => {
    const head = await inject({ method: "HEAD", url: url.replace(/\?.*/, "") });
    return head.statusCode === 200 ? head.headers.etag : undefined;
  };
  async function judged(request) {
    const { method, url, headers } = request;
    if (method === "PUT" || method === "DELETE") {
      const source = headers["x-amz-copy-source"];
      const conditions = [
        [url, headers["if-match"]],
        [`/${source}`, headers["x-amz-copy-source-if-match"]],
      ];
      for (const [object, wanted] of conditions.filter(([, wanted]) => wanted)) {
        const etag = await etagOf(object);
        if (etag !== wanted) return etag ? s3Error(412, "PreconditionFailed") : s3Error(404, "NoSuchKey");
      }
      if (headers["if-none-match"] && (await etagOf(url))) return s3Error(412, "PreconditionFailed");
    }
    const { statusCode, rawPayload, headers: answered } = await inject(request);
    return [statusCode, rawPayload, answered];
  }
  let last = Promise.resolve();
  return (request) => {
    last = last.then(() => judged(request));
    return last;
  };
}

function ssmOn(parameters) {
  return {
    GetParameter: ({ Name }) =>
      parameters.has(Name) ? json({ Parameter: { Value: parameters.get(Name) } }) : refuse("ParameterNotFound"),
    PutParameter({ Name, Value }) {
      if (parameters.has(Name)) return refuse("ParameterAlreadyExists");
      parameters.set(Name, Value);
      return json({ Version: 1 });
    },
    DeleteParameter: ({ Name }) => (parameters.delete(Name) ? json({}) : refuse("ParameterNotFound")),
    // Two a page, so that paging is exercised.
    GetParametersByPath({ Path, NextToken = "0" }) {
      const all = [...parameters]
        .filter(([name]) => name.startsWith(`${Path}/`))
        .map(([Name, Value]) => ({ Name, Value }));
      const end = Number(NextToken) + 2;
      return json({ Parameters: all.slice(end - 2, end), NextToken: end < all.length ? String(end) : undefined });
    },
  };
}

function stepFunctionsOn(executions, runner) {
  return {
    StartExecution({ stateMachineArn, name, input }) {
      const executionArn = `${stateMachineArn.replace(":stateMachine:", ":execution:")}:${name}`;
      if (executions.has(executionArn)) return refuse("ExecutionAlreadyExists");
      const execution = { state: { status: "RUNNING" }, abort: new AbortController() };
      executions.set(executionArn, execution);
      execution.done = runner(
        stateMachineArn.slice(MACHINES.length),
        JSON.parse(input),
        executionArn,
        execution.abort.signal,
      ).then((line) => {
        if (execution.state.status !== "RUNNING") return;
        execution.state = line.startsWith("[failed]")
          ? { status: "FAILED", error: "JobFailed", cause: line }
          : { status: "SUCCEEDED", output: JSON.stringify({ line }) };
      });
      return json({ executionArn });
    },
    DescribeExecution: ({ executionArn }) =>
      executions.has(executionArn) ? json(executions.get(executionArn).state) : refuse("ExecutionDoesNotExist"),
    StopExecution({ executionArn }) {
      const execution = executions.get(executionArn);
      if (execution?.state.status === "RUNNING") execution.state = { status: "ABORTED" };
      execution?.abort.abort();
      return execution ? json({}) : refuse("ExecutionDoesNotExist");
    },
  };
}

/**
 * AWS on loopback for one test: dynalite, fauxqs, and small stand-ins for the rest. `runner` plays Step Functions.
 * Set `intercept(request, pass)` to watch, fail or lose requests; each has its `service`.
 */
export async function startAws(runner) {
  const dynamo = await listen(dynalite({ createTableMs: 0 }));
  const fauxqs = buildApp({ logger: false });
  onTestFinished(() => fauxqs.close());
  const aws = {
    parameters: new Map(),
    executions: new Map(),
    published: [],
    invalidations: new Set(),
    subscriptionArn: "arn:aws:sns:eu-central-1:123456789012:alerts:1",
    scheduleState: "ENABLED",
    intercept: (_request, pass) => pass(),
  };
  const actions = { ...ssmOn(aws.parameters), ...stepFunctionsOn(aws.executions, runner) };
  const byTarget = ({ headers, body }) => actions[headers["x-amz-target"].split(".")[1]](JSON.parse(body));
  const services = {
    s3: s3On(fauxqs),
    ssm: byTarget,
    states: byTarget,
    scheduler: () => json({ State: aws.scheduleState }),
    async dynamodb({ headers: { host, connection, ...headers }, bytes }) {
      const response = await fetch(dynamo, { method: "POST", headers, body: bytes });
      return [response.status, await response.text()];
    },
    cloudfront({ body }) {
      aws.invalidations.add(/<CallerReference>(.*?)</.exec(body)[1]);
      return [201, "<Invalidation><Id>1</Id></Invalidation>"];
    },
    sns({ body }) {
      const { Action, Subject, Message } = Object.fromEntries(new URLSearchParams(body));
      if (Action === "Publish") aws.published.push({ subject: Subject, body: Message });
      const subscription = `<member><SubscriptionArn>${aws.subscriptionArn}</SubscriptionArn><Protocol>email</Protocol><Endpoint>owner@example.com</Endpoint></member>`;
      return [
        200,
        `<${Action}Response><${Action}Result><Subscriptions>${subscription}</Subscriptions></${Action}Result></${Action}Response>`,
      ];
    },
  };
  const { url, requests } = await serve((request) => {
    request.service = request.headers.authorization.split("/")[3];
    return aws.intercept(request, () => services[request.service](request));
  });
  vi.stubEnv("AWS_ENDPOINT_URL", url);

  const keys = [
    ["pk", "HASH"],
    ["sk", "RANGE"],
  ];
  await new DynamoDBClient().send(
    new CreateTableCommand({
      TableName: "ledger",
      BillingMode: "PAY_PER_REQUEST",
      KeySchema: keys.map(([AttributeName, KeyType]) => ({ AttributeName, KeyType })),
      AttributeDefinitions: keys.map(([AttributeName]) => ({ AttributeName, AttributeType: "S" })),
    }),
  );
  for (const Bucket of ["content", "site"]) await new S3Client().send(new CreateBucketCommand({ Bucket }));
  // CloudFront, as far as a reader can tell.
  const cdn = await serve(({ url }) =>
    services.s3({ method: "GET", url: `/site${url.replace(/\/$/, "/index.html")}`, headers: {} }),
  );
  return Object.assign(aws, { url, requests, siteUrl: `${cdn.url}/` });
}
