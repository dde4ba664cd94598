import { Stack } from "aws-cdk-lib";
import type { IBucket } from "aws-cdk-lib/aws-s3";
import { hasDesk, type Settings } from "../../functions/platform/settings.js";
import type { Access } from "../../functions/targets/access.js";
import { targetNeedsOf } from "../../functions/targets/needs.js";
import type { BundledFunction } from "../bundled-function.js";
import type { JobMonitor } from "../jobs/job-monitor.js";
import type { Hosting } from "./hosting.js";

export type Entry =
  "pick" | "write" | "check" | "build" | "deploy" | "verify" | "consume" | "digest" | "site-check" | "review";

const UPLOADS = ".dawnpost/uploads/*";

function accessOf(settings: Settings): Record<Entry, Access[]> {
  const { writer, review } = settings;
  const target = targetNeedsOf(settings);
  const renewLock = { ledger: ["jobs"] };
  const saveDrafts = { get: ["drafts/*", ".dawnpost/dry-runs/*"], put: ["drafts/*", ".dawnpost/dry-runs/*"] };
  const callModel = {
    get: ["rules.md"],
    ledger: writer.model === "verbatim" ? [] : ["spend"],
    secrets: writer.model.startsWith("openai:") ? ["openai-key"] : [],
  };
  const carryOutDecisions = {
    get: ["inbox/*", "set-aside/*", "drafts/*", "rules.md", "evidence/review.json"],
    put: ["set-aside/*", "drafts/*", "rules.md", "evidence/review.json"],
    delete: ["inbox/*", "set-aside/*.reason.txt", "drafts/*"],
    secrets: review === "never" ? [] : ["review-key"],
    ledger: ["decisions"],
    messages: true,
  };
  const recallInbox = { get: [".dawnpost/inbox/*", "drafts/*", "evidence/review.json"], ledgerRead: ["publisher"] };
  const assessInbox = { put: [".dawnpost/inbox/*"], delete: [".dawnpost/inbox/*"] };
  const conclude = { get: recallInbox.get, ledger: ["publisher"], ledgerRead: ["spend"], messages: true };
  const trackLateWrites = { ledger: ["publisher"] };
  const chooseWork = {
    get: ["posts/*", "evidence/*"],
    put: ["evidence/objections/*", "evidence/replaced/*", "evidence/sources/*"],
    ledgerRead: ["days"],
  };
  const retryMoveToDone = { get: ["done/*"], put: ["done/*"] };
  const splitAndJoin = { put: ["inbox/*", "evidence/made/*"], delete: ["set-aside/*"] };
  const claimDay = { get: ["evidence/*"], ledger: ["publisher"] };
  const changePosts = {
    get: ["drafts/*", "posts/*", "evidence/retracted/*"],
    put: ["posts/*", "evidence/posts/*", "evidence/corrected/*", "evidence/replaced/*", "evidence/retracted/*"],
    delete: ["posts/*"],
  };
  const useUpSource = {
    get: ["inbox/*", "done/*", "posts/*", "drafts/*", "evidence/sources/*"],
    put: ["done/*", "evidence/sources/*"],
    delete: ["inbox/*", "drafts/*"],
    ledger: ["days"],
  };
  const lookForEditsPictures = { get: ["posts/*"] };
  const showDraftsFate = {
    get: ["evidence/posts/*", "evidence/sources/*"],
    ledgerRead: ["jobs", "days", "publisher"],
    ledgerQuery: ["runs/publish"],
    secrets: ["review-key"],
  };
  const showState = { ledgerRead: ["spend"], ledgerQuery: ["runs/*"] };
  const signIn = { ledger: ["desk"] };
  const pauseAndResume = { ledger: ["jobs"] };
  const joinUploads = { get: [UPLOADS], put: [UPLOADS], delete: [UPLOADS] };
  const addAndMoveSources = {
    get: ["done/*", "evidence/*"],
    put: ["inbox/*", "evidence/objections/*", "evidence/replaced/*"],
    delete: ["set-aside/*", "evidence/objections/*"],
  };
  const runDesk = [signIn, showState, pauseAndResume, recallInbox, assessInbox, joinUploads, addAndMoveSources];
  const sendDigest = { get: ["set-aside/*.reason.txt", "drafts/*"], ledgerRead: ["days", "spend"], messages: true };
  return {
    pick: [
      renewLock,
      ...target.survey,
      ...target.staging,
      saveDrafts,
      carryOutDecisions,
      conclude,
      chooseWork,
      assessInbox,
      retryMoveToDone,
      ...(writer.model === "verbatim" ? [] : [splitAndJoin]),
    ],
    write: [renewLock, saveDrafts, callModel],
    check: [renewLock, ...target.takenSlugs, ...target.staging, saveDrafts, callModel, claimDay],
    build: [renewLock, ...target.build, changePosts, trackLateWrites],
    deploy: [renewLock, trackLateWrites, ...target.deploy],
    verify: [renewLock, ...(target.whyNotLive ?? []), { get: ["posts/*", "drafts/amendments/*"] }],
    consume: [renewLock, conclude, useUpSource],
    digest: [...target.survey, sendDigest, recallInbox],
    "site-check": [...target.survey, { ledgerRead: ["publisher"] }],
    review: [
      carryOutDecisions,
      lookForEditsPictures,
      showDraftsFate,
      ...target.recallPosts,
      ...(target.addressOf ?? []),
      ...target.staging,
      ...(hasDesk(settings) ? [...runDesk, ...target.survey] : []),
    ],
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
  const all = (field: Exclude<keyof Access, "messages" | "invalidates">) => [
    ...new Set(needs.flatMap((need) => need[field] ?? [])),
  ];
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
  const movedInto = ["done/*", "set-aside/*", "evidence/retracted/*", ...(entry === "review" ? ["inbox/*"] : [])];
  const moveTargets = all("put").filter((key) => movedInto.includes(key));
  fn.allow(
    ["s3:PutObjectTagging"],
    moveTargets.map((key) => content.arnForObjects(key)),
  );
  if (hosting && all("site").length > 0) fn.allow(all("site"), [hosting.bucket.arnForObjects("*")]);
  if (all("ledger").length > 0) monitor.grantLedger(fn.lambda, all("ledger"));
  if (all("ledgerRead").length > 0) monitor.grantLedger(fn.lambda, all("ledgerRead"), ["dynamodb:GetItem"]);
  if (all("ledgerQuery").length > 0) monitor.grantLedger(fn.lambda, all("ledgerQuery"), ["dynamodb:Query"]);
  if (needs.some((need) => need.messages)) monitor.grantMessages(fn.lambda);

  const [provider, model = ""] = settings.writer.model.split(/:(.*)/);
  if (provider === "bedrock" && (entry === "write" || entry === "check")) {
    fn.allow(["bedrock:InvokeModel"], modelArns(Stack.of(fn), model));
  }
  if (entry === "pick" && settings.review !== "never") {
    monitor.grantParameters(fn.lambda, ["secrets/review-key"], "ssm:PutParameter");
  }
  if (needs.some((need) => need.invalidates)) hosting?.distribution.grantCreateInvalidation(fn.lambda);
  const isDesk = entry === "review" && hasDesk(settings);
  if (entry === "digest" || isDesk) {
    monitor.grantParameters(fn.lambda, ["paused/*"]);
    monitor.grantParameters(fn.lambda, ["jobs"], "ssm:GetParametersByPath");
  }
  if (entry === "review") {
    fn.allow(["states:StartExecution"], [monitor.machineArn("publish")]);
    fn.allow(["states:DescribeExecution"], [monitor.executionsArn(isDesk ? "*" : "publish")]);
    const onPause = isDesk ? ["ssm:PutParameter", "ssm:DeleteParameter"] : ["ssm:GetParameter"];
    for (const action of onPause) monitor.grantParameters(fn.lambda, ["paused/publish"], action);
  }
}
