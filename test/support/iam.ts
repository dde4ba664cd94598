import { runSimulation, runUnsafeSimulation } from "@cloud-copilot/iam-simulate";
import { ACCOUNT, entryOf, REGION, statementsOf } from "./template.js";

const arn = (service, resource) => `arn:aws:${service}:${REGION}:${ACCOUNT}:${resource}`;
const s3Arn = (path) => `arn:aws:s3:::${decodeURIComponent(path).replace(/^\//, "")}`;
const operationOf = ({ headers }) => headers["x-amz-target"].split(".")[1];

function s3Needs({ method, url, headers, body, status }) {
  const [path, query = ""] = url.split("?");
  const [object, bucket] = [s3Arn(path), s3Arn(path.split("/")[1])];
  const subresource = [...new URLSearchParams(query).keys()].filter((key) => key !== "x-id");
  if (subresource.includes("list-type")) return [["s3:ListBucket", bucket]];
  if (subresource.includes("delete")) {
    return [...body.matchAll(/<Key>(.*?)<\/Key>/g)].map(([, key]) => ["s3:DeleteObject", `${bucket}/${key}`]);
  }
  if (subresource.length > 0) throw new Error(`Add what ${method} ${url} needs to s3Needs.`);
  const action = { GET: "s3:GetObject", HEAD: "s3:GetObject", PUT: "s3:PutObject", DELETE: "s3:DeleteObject" }[method];
  const source = headers["x-amz-copy-source"];
  return [
    [action, object],
    source && ["s3:GetObject", s3Arn(source)],
    // A copy takes the source's tags along unless it is told otherwise.
    source && headers["x-amz-tagging-directive"] !== "REPLACE" && ["s3:PutObjectTagging", object],
    headers["if-match"] && ["s3:GetObject", object],
    // Whoever may not list gets 403 for a missing key.
    status === 404 && ["s3:ListBucket", bucket],
  ].filter(Boolean);
}

/** For each service, the `[action, resource, leading key]` that AWS checks for one request. */
const NEEDS = {
  s3: s3Needs,
  dynamodb(request) {
    const { TableName, Key, Item = Key, ExpressionAttributeValues } = JSON.parse(request.body);
    const group = (Item?.pk ?? ExpressionAttributeValues[":group"]).S;
    return [[`dynamodb:${operationOf(request)}`, arn("dynamodb", `table/${TableName}`), group]];
  },
  ssm(request) {
    const { Name, Path = Name } = JSON.parse(request.body);
    return [[`ssm:${operationOf(request)}`, arn("ssm", `parameter${Path}`)]];
  },
  states(request) {
    const { stateMachineArn, executionArn } = JSON.parse(request.body);
    return [[`states:${operationOf(request)}`, stateMachineArn ?? executionArn]];
  },
  sns({ body }) {
    const { Action, TopicArn } = Object.fromEntries(new URLSearchParams(body));
    return [[`sns:${Action}`, TopicArn]];
  },
  cloudfront: ({ url }) => [
    ["cloudfront:CreateInvalidation", `arn:aws:cloudfront::${ACCOUNT}:distribution/${url.split("/")[3]}`],
  ],
  // A global profile is checked, and so is its model: in the caller's region and in none.
  bedrock: ({ modelId }) =>
    [
      arn("bedrock", `inference-profile/${modelId}`),
      ...[REGION, ""].map((region) => `arn:aws:bedrock:${region}::foundation-model/${modelId.replace("global.", "")}`),
    ].map((resource) => ["bedrock:InvokeModel", resource]),
};

export async function allows(statements, [action, resource, group]) {
  const simulation = {
    identityPolicies: [{ name: "role", policy: { Version: "2012-10-17", Statement: statements } }],
    serviceControlPolicies: [],
    resourceControlPolicies: [],
    request: {
      principal: `arn:aws:iam::${ACCOUNT}:role/function`,
      action,
      resource: { resource, accountId: ACCOUNT },
      contextVariables: group ? { "dynamodb:LeadingKeys": [group] } : {},
    },
  };
  // The simulator's list of ARN forms lacks a model with no region, so that one is decided without validation.
  if (resource.startsWith("arn:aws:bedrock:::")) return runUnsafeSimulation(simulation, {}) === "Allowed";
  const response = await runSimulation(simulation, {});
  if (response.resultType === "error") throw new Error(`${action} on ${resource}: ${JSON.stringify(response.errors)}`);
  return response.overallResult === "Allowed";
}

/** Statements cut into the smallest that could be taken away: one action, on one resource or ledger group. */
function grantsIn(statements) {
  return statements.flatMap(({ Action, Resource, Condition, Effect }) => {
    const groups = Condition?.["ForAllValues:StringLike"]?.["dynamodb:LeadingKeys"] ?? [undefined];
    const only = (group) => (group ? { "ForAllValues:StringLike": { "dynamodb:LeadingKeys": [group] } } : Condition);
    return [Action].flat().flatMap((action) =>
      [Resource].flat().flatMap((resource) =>
        groups.map((group) => ({
          about: [action, resource, group],
          statement: { Effect, Action: action, Resource: resource, ...(only(group) && { Condition: only(group) }) },
        })),
      ),
    );
  });
}

/**
 * Decides each function's requests against its role in the template. Gives what was `denied` and what went `unused`,
 * each as "function action resource". `without` names a grant to take away first.
 */
export async function audit(stack, requests, without) {
  const [content, site] = stack.all("S3::Bucket");
  const short = (resource) =>
    resource
      .replace(content.arn, "content")
      .replace(site?.arn, "site")
      .replace(/^arn:aws:ssm:.*?:parameter\/dawnpost\/.*?\//, "")
      .replace(/^arn:aws:.*?:.*?:\d*:/, "");
  const [denied, unused] = [new Set(), new Set()];
  for (const lambda of stack.all("Lambda::Function")) {
    const entry = entryOf(lambda);
    const named = ([action, resource, group]) => `${entry} ${action} ${group ?? short(resource)}`;
    const own = requests.filter(({ caller }) => caller === entry);
    const needs = [...new Map(own.flatMap((each) => NEEDS[each.service](each)).map((n) => [`${n}`, n])).values()];
    const grants = grantsIn(statementsOf(stack, lambda.Role)).filter(({ about }) => named(about) !== without);
    for (const need of needs) {
      const statements = grants.map(({ statement }) => statement);
      if (!(await allows(statements, need))) denied.add(named(need));
    }
    for (const { about, statement } of grants) {
      let used = false;
      for (const need of needs) used ||= need[0] === about[0] && (await allows([statement], need));
      if (!used) unused.add(named(about));
    }
  }
  return { denied: [...denied], unused: [...unused] };
}
