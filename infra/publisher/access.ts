import { Stack } from "aws-cdk-lib";
import type { IBucket } from "aws-cdk-lib/aws-s3";
import type { Settings } from "../../functions/platform/settings.js";
import type { BundledFunction } from "../bundled-function.js";
import type { JobMonitor } from "../jobs/job-monitor.js";
import type { Hosting } from "./hosting.js";

/** What a function touches. Keys are in the content bucket. */
interface Access {
  get?: string[];
  put?: string[];
  delete?: string[];
  /** Actions on the site bucket's objects. */
  site?: string[];
  /** Ledger groups that it changes, and those that it only reads. */
  ledger?: string[];
  ledgerRead?: string[];
  secrets?: string[];
  messages?: boolean;
}

export type Entry =
  "pick" | "write" | "check" | "build" | "deploy" | "verify" | "consume" | "digest" | "site-check" | "review";

function accessOf({ target, writer, review }: Settings): Record<Entry, Access[]> {
  const repository = { secrets: ["git-token"] };
  const catalog = { get: ["posts/*", "pages/*", ".dawnpost/site/*"] };
  const survey = target ? repository : { get: [...catalog.get, "theme/*"], site: ["s3:GetObject"] };
  const step = { ledger: ["jobs"] };
  const drafts = { get: ["drafts/*", ".dawnpost/dry-runs/*"], put: ["drafts/*", ".dawnpost/dry-runs/*"] };
  const model = {
    get: ["rules.md"],
    ledger: writer.model === "verbatim" ? [] : ["spend"],
    secrets: writer.model.startsWith("openai:") ? ["openai-key"] : [],
  };
  const decisions = {
    get: ["inbox/*", "set-aside/*", "drafts/*", "rules.md", "evidence/review.json"],
    put: ["set-aside/*", "drafts/*", "rules.md", "evidence/review.json"],
    delete: ["inbox/*", "set-aside/*.reason.txt", "drafts/*"],
    secrets: review === "never" ? [] : ["review-key"],
    messages: true,
  };
  const conclude = { ledger: ["publisher"], ledgerRead: ["spend"], messages: true };
  const lateWrites = { ledger: ["publisher"] };
  const cache = { put: [".dawnpost/site/*"] };
  return {
    pick: [
      step,
      survey,
      drafts,
      decisions,
      conclude,
      { get: ["posts/*", "evidence/*"], put: ["evidence/objections/*"], ledgerRead: ["days"] },
    ],
    write: [step, drafts, model],
    check: [step, target ? repository : catalog, drafts, model, { get: ["evidence/*"], ledger: ["publisher"] }],
    build: [
      step,
      ...(target ? [] : [survey, cache]),
      {
        get: ["drafts/*", "posts/*"],
        put: ["posts/*", "evidence/posts/*", "evidence/retracted/*"],
        delete: ["posts/*"],
      },
      lateWrites,
    ],
    deploy: target
      ? [step, lateWrites, repository, { get: ["posts/*"], put: ["posts/*", "evidence/pushed/*"] }]
      : [step, lateWrites, survey, cache, { site: ["s3:PutObject", "s3:DeleteObject"], messages: true }],
    verify: [step, { get: ["posts/*", "drafts/amendments/*"] }],
    consume: [
      step,
      conclude,
      { get: ["inbox/*", "done/*", "posts/*", "drafts/amendments/*"], put: ["done/*", "evidence/sources/*"] },
      { delete: ["inbox/*", "drafts/*"], ledger: ["days"] },
    ],
    digest: [survey, { get: ["set-aside/*.reason.txt", "drafts/*"], ledgerRead: ["days", "spend"], messages: true }],
    "site-check": [survey, { ledgerRead: ["publisher"] }],
    review: [decisions, ...(target?.git.stagingBranch ? [repository] : [])],
  };
}

/** A global profile is checked against the model with no region, and a geographic one in each region that it may use. */
function modelArns(stack: Stack, id: string): string[] {
  const foundation = (model: string) =>
    ["*", ""].map((region) => `arn:${stack.partition}:bedrock:${region}::foundation-model/${model}`);
  const own = (resource: string) => stack.formatArn({ service: "bedrock", resource });
  // Which model stands behind an ARN cannot be told from it.
  if (id.startsWith("arn:")) return [id, ...foundation("*")];
  const [, model] = /^(?:global|apac|us-gov|[a-z]{2})\.(.+\..+)$/.exec(id) ?? [];
  return [...(model ? [own(`inference-profile/${id}`)] : []), ...foundation(model ?? id), own("project/default")];
}

export interface Resources {
  monitor: JobMonitor;
  settings: Settings;
  content: IBucket;
  hosting?: Hosting;
}

/** Grants a function what it uses, and no more. */
export function grantAccess(
  fn: BundledFunction,
  entry: Entry,
  { monitor, settings, content, hosting }: Resources,
): void {
  const needs = accessOf(settings)[entry];
  const all = (field: Exclude<keyof Access, "messages">) => [...new Set(needs.flatMap((need) => need[field] ?? []))];
  const objects = (field: "get" | "put" | "delete") => all(field).map((key) => content.arnForObjects(key));
  monitor.grantParameters(fn.lambda, ["site", "settings", ...all("secrets").map((name) => `secrets/${name}`)]);
  // Without the right to list, a missing key is a 403 and not a 404.
  fn.allow(
    ["s3:ListBucket"],
    [content.bucketArn, ...(hosting && all("site").length > 0 ? [hosting.bucket.bucketArn] : [])],
  );
  fn.allow(["s3:GetObject"], objects("get"));
  fn.allow(["s3:PutObject"], objects("put"));
  fn.allow(["s3:DeleteObject"], objects("delete"));
  // A move drops a file's tags. AWS does not say whether that counts as tagging its copy.
  const moveTargets = all("put").filter((key) => key === "done/*" || key === "set-aside/*");
  fn.allow(
    ["s3:PutObjectTagging"],
    moveTargets.map((key) => content.arnForObjects(key)),
  );
  if (hosting && all("site").length > 0) fn.allow(all("site"), [hosting.bucket.arnForObjects("*")]);
  if (all("ledger").length > 0) monitor.grantLedger(fn.lambda, all("ledger"));
  if (all("ledgerRead").length > 0) monitor.grantLedger(fn.lambda, all("ledgerRead"), ["dynamodb:GetItem"]);
  if (needs.some((need) => need.messages)) monitor.grantMessages(fn.lambda);

  const [provider, model = ""] = settings.writer.model.split(/:(.*)/);
  if (provider === "bedrock" && (entry === "write" || entry === "check")) {
    fn.allow(["bedrock:InvokeModel"], modelArns(Stack.of(fn), model));
  }
  if (entry === "pick" && settings.review !== "never") {
    monitor.grantParameters(fn.lambda, ["secrets/review-key"], "ssm:PutParameter");
  }
  if (entry === "deploy") hosting?.distribution.grantCreateInvalidation(fn.lambda);
  if (entry === "review") {
    fn.allow(["states:StartExecution"], [monitor.machineArn("publish")]);
    monitor.grantParameters(fn.lambda, ["paused/publish"]);
  }
}
