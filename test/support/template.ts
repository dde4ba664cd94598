import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { App } from "aws-cdk-lib";
import { DawnpostStack } from "../../infra/index.js";

export const [ACCOUNT, REGION] = ["123456789012", "eu-central-1"];

const PSEUDO = { "AWS::AccountId": ACCOUNT, "AWS::Region": REGION, "AWS::Partition": "aws" };
const arn = (service, resource) => `arn:aws:${service}:${REGION}:${ACCOUNT}:${resource}`;

/** What `Ref` and `Fn::GetAtt` give for each type. `Ref` is the name unless it is listed. */
const ATTRIBUTES = {
  "S3::Bucket": (name) => ({ Arn: `arn:aws:s3:::${name}`, RegionalDomainName: `${name}.s3.${REGION}.amazonaws.com` }),
  "DynamoDB::Table": (name) => ({ Arn: arn("dynamodb", `table/${name}`) }),
  "SNS::Topic": (name) => ({ Ref: arn("sns", name) }),
  "SQS::Queue": (name) => ({ Arn: arn("sqs", name), QueueName: name }),
  "Logs::LogGroup": (name) => ({ Arn: arn("logs", `log-group:${name}:*`) }),
  "IAM::Role": (name) => ({ Arn: `arn:aws:iam::${ACCOUNT}:role/${name}` }),
  "IAM::ManagedPolicy": (name) => ({ Ref: `arn:aws:iam::${ACCOUNT}:policy/${name}` }),
  "Lambda::Function": (name) => ({ Arn: arn("lambda", `function:${name}`) }),
  "Lambda::Url": () => ({ FunctionUrl: `https://review.lambda-url.${REGION}.on.aws/` }),
  "Events::Rule": (name) => ({ Arn: arn("events", `rule/${name}`) }),
  "StepFunctions::StateMachine": (_, { StateMachineName }) => ({
    Ref: arn("states", `stateMachine:${StateMachineName}`),
  }),
  "EC2::SecurityGroup": (name) => ({ GroupId: name }),
  "CloudFront::Distribution": () => ({ Ref: "E2QWRUHAPOMQZL", DomainName: "d111111abcdef8.cloudfront.net" }),
  "CloudFront::Function": (name) => ({ FunctionARN: `arn:aws:cloudfront::${ACCOUNT}:function/${name}` }),
  "CloudFront::OriginAccessControl": (name) => ({ Id: name }),
};

/** A template's resources as CloudFormation would make them: each with a name, and no intrinsic function left. */
function resourcesOf({ stackName, template }) {
  function attributesOf(id) {
    const { Type, Properties } = template.Resources[id];
    // As long as CloudFormation's own names get, so that sizes are not understated.
    const name =
      `${stackName.slice(0, 25)}-${id}`.toLowerCase().padEnd(63, "x").slice(0, 55) + id.slice(-8).toLowerCase();
    return { name, Ref: name, ...ATTRIBUTES[Type.slice(5)]?.(name, Properties) };
  }
  function attribute(id, name) {
    const value = PSEUDO[id] ?? attributesOf(id)[name];
    if (value === undefined) throw new Error(`Add ${name} of ${id} to ATTRIBUTES.`);
    return value;
  }
  function resolved(node) {
    if (Array.isArray(node)) return node.map(resolved);
    if (typeof node !== "object" || node === null) return node;
    if (node.Ref) return attribute(node.Ref, "Ref");
    if (node["Fn::GetAtt"]) return attribute(...node["Fn::GetAtt"]);
    if (node["Fn::Join"]) return resolved(node["Fn::Join"][1]).join(node["Fn::Join"][0]);
    if (node["Fn::Sub"]) return node["Fn::Sub"].replace(/\$\{(.*?)\}/g, (_, id) => attribute(id, "Ref"));
    return Object.fromEntries(Object.entries(node).map(([key, value]) => [key, resolved(value)]));
  }
  return Object.entries(template.Resources).map(([id, { Type, Properties = {}, DeletionPolicy }]) => {
    const { name, Ref, Arn = Ref } = attributesOf(id);
    return { id, type: Type.slice(5), name, arn: Arn, DeletionPolicy, ...resolved(Properties) };
  });
}

/**
 * Synthesizes the stacks that `define` adds to an app. Any finding of aws-cdk-lib's CloudFormation rules that is an
 * error fails it, and lesser ones are among the `warnings`.
 */
export function synthesize(define) {
  const outdir = mkdtempSync(join(tmpdir(), "dawnpost-test-"));
  try {
    const app = new App({
      outdir,
      context: { "@aws-cdk/core:validateAgainstDefaultRules": true, "aws:cdk:disable-asset-staging": true },
    });
    define(app);
    const { stacks } = app.synth();
    const report = join(outdir, "validation-report.json");
    const findings = (existsSync(report) ? JSON.parse(readFileSync(report, "utf8")).pluginReports : [])
      .flatMap(({ violations }) => violations)
      .map(({ description }) => description);
    return stacks.map((stack) => {
      const resources = resourcesOf(stack);
      return {
        app,
        name: stack.stackName,
        template: stack.template,
        warnings: [
          ...findings,
          ...stack.messages.filter(({ level }) => level === "warning").map(({ entry }) => entry.data),
        ],
        resources,
        /** By type, such as "S3::Bucket". */
        all: (type) => resources.filter((resource) => resource.type === type),
      };
    });
  } finally {
    rmSync(outdir, { recursive: true });
  }
}

/** Adds a stack as infra/app.ts does. */
export const addSite = (app, environmentName, settings) =>
  new DawnpostStack(app, `dawnpost-${environmentName}`, {
    environmentName,
    settings: { site: { title: "Field Notes" }, alerts: { email: "owner@example.com" }, ...settings },
  });

export const entryOf = (lambda) => lambda.Handler.replace(".handler", "");

/** Every statement that a role is given. */
export function statementsOf(stack, roleArn) {
  const role = stack.all("IAM::Role").find(({ arn }) => arn === roleArn);
  return [...stack.all("IAM::Policy"), ...stack.all("IAM::ManagedPolicy")]
    .filter(({ Roles = [], arn }) => Roles.includes(role.name) || role.ManagedPolicyArns?.includes(arn))
    .flatMap(({ PolicyDocument }) => PolicyDocument.Statement);
}

/** The path that the stack's CloudFront function sends to S3 for a reader's. */
export function originPath(stack, uri) {
  const [{ FunctionCode }] = stack.all("CloudFront::Function");
  return new Function("event", `${FunctionCode}\nreturn handler(event);`)({ request: { uri } }).uri;
}
