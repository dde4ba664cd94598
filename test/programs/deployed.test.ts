import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { update } from "../../functions/platform/records.js";
import { DAY, iso, localDate } from "../../functions/platform/time.js";
import { drawing } from "../site/support.js";
import { deploy, ENV } from "../support/deployment.js";
import { gitHost } from "../support/git-host.js";
import { serve } from "../support/http.js";
import { allows, audit } from "../support/iam.js";
import {
  articleReply,
  errorReply,
  faithfulArticle,
  inventedFigureReply,
  seeingReply,
  thinReply,
} from "../support/model-server.js";
import { handbook, reshapingReply, shortNote } from "../support/reshaping.js";
import { addSite, statementsOf, synthesize } from "../support/template.js";
import { useWordPress } from "../support/wordpress.js";
import { note } from "../support/world.js";
import { runFromDesk, visitorOfFunction } from "./deployed-desk.js";
import { UNUSED_GRANTS } from "./unused-grants.js";

// The functions run on the real clock, so the site is put where it is early afternoon and 07:40 is past.
const offset = 14 - new Date().getUTCHours();
const timeZone = `Etc/GMT${offset > 0 ? "-" : "+"}${Math.abs(offset)}`;
const daysAgo = (days) => ({ date: localDate(Date.now() - days * DAY, timeZone) });

const drop = (site, title) => site.platform.files.put(`inbox/${title} 100%+ü.md`, note(title));
const subjects = (site) => site.messages.map(({ subject }) => subject);

async function cli(site, ...args) {
  const { code, stdout, stderr } = await site.cli(...args);
  expect(code, stdout + stderr).toBe(0);
  return stdout.trim();
}

/** Opens the link in the latest review mail, as a function URL would pass it on. */
async function review(site, form) {
  const link = /https:\/\/\S+/.exec(
    site.messages.findLast(({ subject }) => /awaits your review/.test(subject)).body,
  )[0];
  expect(link.startsWith("https://review.lambda-url.")).toBe(true);
  const { statusCode, text } = await visitorOfFunction(site).open(link, form);
  expect(statusCode).toBe(200);
  return text;
}

async function watchdog(site) {
  expect(await site.lambdas.invoke("watchdog", {})).toEqual({ result: null });
  return site.idle();
}

/** The schedule never fired. The watchdog says so and catches up, and the draft waits for the owner. */
async function catchUpAndApprove(site) {
  const noise = { type: "gaussian", mean: 128, sigma: 30 };
  const photo = await sharp({ create: { width: 400, height: 300, channels: 3, noise } })
    .jpeg()
    .toBuffer();
  await site.platform.files.put("inbox/photos/hive.jpg", photo);
  await site.platform.files.put("inbox/Spring 100%+ü.md", `${note("Spring")}\n![](photos/hive.jpg)\n`);
  site.lambdas.reply = (request) => {
    if (request.kind === "judge") return seeingReply(request);
    const picture = { kind: "picture", ref: 1, sentences: [{ text: "A hive" }] };
    return articleReply(request, { blocks: [...faithfulArticle(request).blocks.slice(0, 3), picture] });
  };
  await watchdog(site);
  expect(site.messages).toEqual([]);
  await update(site.platform.ledger, "jobs", "publish", (job) => ({ ...job, watched_since: Date.now() - DAY / 2 }));
  expect(await watchdog(site)).toBe("[skipped] awaiting review");
  expect(subjects(site)).toContainEqual(expect.stringMatching(/publish.*: Missed start/));
  expect((await site.page("posts/spring/")).status).toBe(404);
  expect(await review(site)).toContain("all 4 hives");
  await review(site, { action: "approve" });
  expect(await site.idle()).toBe("[posted] spring");
  expect(await review(site)).toContain("/posts/spring/");
  expect((await site.page("posts/spring/")).text).toContain("all 4 hives");
  const [, picture] = /<img [^>]*?src="[^"]*?((?:posts\/spring\/)?(?:pictures|wp-content)\/.*?)"/.exec(
    (await site.page("posts/spring/")).text,
  );
  expect((await site.page(picture)).status).toBe(200);
  expect((await site.keys("done/")).map((key) => key.replace(/^.*?\//, "")).sort()).toEqual([
    "Spring 100%+ü.md",
    "photos/hive.jpg",
  ]);
  site.lambdas.reply = () => undefined;
  expect(await site.run()).toBe("[skipped] already posted");
}

async function reject(site) {
  await drop(site, "Dull");
  expect(await site.run(daysAgo(1))).toBe("[skipped] awaiting review");
  await review(site, { action: "reject", words: "No dull titles." });
  expect(await site.keys("set-aside/")).toContain("Dull 100%+ü.md");
  expect(await site.keys("inbox/")).toEqual([]);
}

async function amend(site) {
  expect(await cli(site, "correct", "spring", "--note", "There are five hives.")).toBe("[corrected] spring");
  expect((await site.page("posts/spring/")).text).toContain("There are five hives.");
  expect(await site.run({}, "site-check")).toMatch(/^\[done\] the latest post/);
  expect(await site.run({}, "digest")).toMatch(/^\[done\]/);
  expect(site.messages.at(-1).body).toContain("posts/spring/");
  expect(await cli(site, "retract", "spring")).toBe("[retracted] spring");
  expect((await site.page("posts/spring/")).status).toBe(404);
}

/** The seventh decision, while the owner's own changes wait for a build. */
async function endFirstWeek(site) {
  const { files } = site.platform;
  await files.put("evidence/review.json", JSON.stringify({ format: 1, decided: [..."abcdef"] }));
  await drop(site, "Late");
  await files.put("posts/first.md", "---\ntitle: First\ndate: 2020-01-01\n---\nBy hand.\n");
  expect(await site.run(daysAgo(3))).toBe("[skipped] awaiting review");
  await files.put("posts/first.md", "---\ntitle: First\ndate: 2020-01-01\n---\nBy hand, and mended.\n");
  await files.put("pages/imprint.md", "---\ntitle: Imprint\n---\nThe owner.\n");
  for (const job of ["digest", "site-check"]) expect(await site.run({}, job)).not.toMatch(/^\[failed\]/);
  await review(site, { action: "approve" });
  expect(subjects(site)).toContain("Publishing is now automatic");
  expect(await site.idle()).toBe("[skipped] already posted");
  expect(await site.run(daysAgo(3))).toBe("[posted] late");
}

async function endAlarm(site) {
  const [{ OKActions, AlarmDescription: description }] = site.stack.all("CloudWatch::Alarm");
  const alarmData = { alarmName: "Queue", previousState: { value: "ALARM" }, configuration: { description } };
  await site.lambdas.invoke(OKActions[0], { alarmData });
  expect(subjects(site).at(-1)).toBe("Alarm over: Queue");
}

async function smoke(site) {
  await endAlarm(site);
  await drop(site, "Autumn");
  const before = [await site.keys("posts/"), await site.keys("inbox/")];
  const verdicts = JSON.parse((await site.cli("doctor", "--smoke", "--json")).stdout);
  expect(verdicts.filter(({ status }) => status !== "ok")).toEqual([]);
  expect(verdicts.map(({ name }) => name)).toEqual(expect.arrayContaining(["dry run", "test alert"]));
  expect([await site.keys("posts/"), await site.keys("inbox/")]).toEqual(before);
  expect(subjects(site).at(-1)).toBe("Test alert");
}

async function expectLeastPrivilege(site, provenElsewhere = []) {
  const { denied, unused } = await audit(site.stack, site.requests());
  const unexplained = unused.filter(
    (grant) => !provenElsewhere.includes(grant) && !UNUSED_GRANTS.some(([pattern]) => pattern.test(grant)),
  );
  expect.soft(denied, "Grant these in infra/publisher/access.ts").toEqual([]);
  expect.soft(unexplained, "Take these away, use them here, or explain them in unused-grants.ts").toEqual([]);
}

/** What each alarm and widget reads, as "namespace name dimension value". */
function metricsRead({ all }) {
  const metricsOf = (alarm) => alarm.Metrics?.flatMap(({ MetricStat }) => MetricStat?.Metric ?? []) ?? [alarm];
  const alarms = all("CloudWatch::Alarm")
    .flatMap(metricsOf)
    .map(({ Namespace, MetricName, Dimensions = [] }) => [
      Namespace,
      MetricName,
      ...Dimensions.flatMap(({ Name, Value }) => [Name, Value]),
    ]);
  const { widgets } = JSON.parse(all("CloudWatch::Dashboard")[0].DashboardBody);
  return [...alarms, ...widgets.flatMap(({ properties }) => properties.metrics ?? [])]
    .map((parts) => parts.filter((part) => typeof part === "string").join(" "))
    .filter((metric) => metric.startsWith("dawnpost/"));
}

test("the hosted site's template and bundles do a whole week's work, with the grants they need", async () => {
  const outside = await serve();
  const site = await deploy({
    site: { css: "theme/site.css" },
    schedule: { timeZone },
    alerts: { email: "owner@example.com", webhook: "secret" },
    heartbeat: "healthchecks",
  });
  const { files, parameters } = site.platform;
  await parameters.create("secrets/webhook", `${outside.url}/hook`);
  await parameters.create("secrets/heartbeat-publish", `${outside.url}/ping`);
  await files.put("pages/about.md", "---\ntitle: About\n---\nWe keep bees.\n");
  await files.put("theme/site.css", "h1 { color: green }");
  await files.put("inbox/", new Uint8Array());

  await catchUpAndApprove(site);
  await reject(site);
  await amend(site);
  await endFirstWeek(site);
  const [withoutDesk] = synthesize((app) => addSite(app, ENV, { desk: false }));
  const byLinks = site.requests().filter(({ caller }) => caller === "review");
  expect((await audit(withoutDesk, byLinks)).denied).toEqual([]);

  // A source is thin, and the next one's article needs a repair.
  await files.put("inbox/A thin one.md", note("Thin"));
  await drop(site, "Summer");
  site.lambdas.reply = (request) => {
    if (request.kind === "write") return request.prompt.includes("# Thin") ? thinReply() : inventedFigureReply(request);
  };
  expect(await site.run(daysAgo(1))).toBe("[posted] summer");
  expect(await site.keys("set-aside/")).toContain("A thin one.md.reason.txt");
  expect((await site.page("posts/summer")).text).not.toContain("987,654");

  // A note that was thin is joined with a later one, and a handbook is split.
  site.lambdas.reply = reshapingReply;
  await files.put("inbox/a.md", shortNote("Offline", "printers"));
  expect(await site.run(daysAgo(6))).toBe("[skipped] thin source");
  await files.put("inbox/b.md", shortNote("Ports", "printers"));
  expect(await site.run(daysAgo(6))).toBe("[posted] ports");
  await files.put("inbox/book.md", handbook(["Frames", "Floors"]));
  expect([await site.run(daysAgo(4)), await site.run(daysAgo(5))]).toEqual(["[posted] frames", "[posted] floors"]);

  // A passing fault is retried by the state machine, and a lasting one fails the execution.
  await drop(site, "Winter");
  const replies = ["ThrottlingException", "ThrottlingException", "AccessDeniedException"];
  site.lambdas.reply = () => errorReply(replies.shift());
  expect(await site.run(daysAgo(2))).toMatch(/^\[failed\] .*AccessDeniedException/);
  expect(subjects(site).at(-1)).toBe("publish: Run failed");
  site.lambdas.reply = () => undefined;
  expect(await cli(site, "run", "--date", daysAgo(2).date)).toBe("[posted] winter");

  // Two runs die with the lock. The watchdog finds one, and the next run the other.
  const holder = { run_id: "dead", execution: site.started[0], started_at: Date.now(), expires_at: 9e12 };
  const strand = () => update(site.platform.ledger, "jobs", "publish", (job) => ({ ...job, holders: [holder] }));
  await strand();
  await watchdog(site);
  expect(subjects(site).at(-1)).toBe("publish: Run never finished");
  holder.run_id = "also dead";
  await strand();
  await files.put("pages/about.md", "---\ntitle: About\n---\nWe keep more bees. ![A hive](hive.jpg)\n");
  await files.put("pages/map.md", "---\ntitle: Map\n---\n![The yard](/img/yard.svg)\n");
  await files.put("static/img/yard.svg", drawing("yard"));
  await files.put("pages/hive.jpg", "Not a picture");
  const [schedule] = site.stack.all("Scheduler::Schedule");
  const delivered = schedule.Target.Input.replace("<aws.scheduler.scheduled-time>", iso(Date.now()));
  expect(await site.run(JSON.parse(delivered))).toBe("[skipped] already posted");
  expect((await site.page("about/")).text).toContain("more bees");
  expect((await site.page("img/yard.svg")).text).toContain('id="yard"');
  expect(subjects(site)).toContain("1 picture left out of the site");

  await runFromDesk(site, "summer");
  expect(await site.run({ errand: "build", full: true })).toBe("[built] the site");
  await smoke(site);
  await site.idle();
  const relayed = outside.requests.filter(({ url }) => url === "/hook").map(({ body }) => JSON.parse(body).text);
  expect(relayed).toHaveLength(site.messages.length);
  expect(relayed.at(-1)).toContain("Test alert");
  const pings = new Set(outside.requests.map(({ url }) => url.split("?")[0]));
  expect(pings).toEqual(new Set(["/hook", "/ping", "/ping/start", "/ping/fail"]));

  // All output is bare JSON lines, with no source text, and holds every metric that the stack reads.
  expect(site.lambdas.output.filter(({ line }) => !line.startsWith("{") || /hives/.test(line))).toEqual([]);
  const emitted = site.lambdas.output
    .map(({ line }) => JSON.parse(line))
    .flatMap((line) =>
      (line._aws?.CloudWatchMetrics ?? []).flatMap(({ Namespace, Dimensions: [names], Metrics }) =>
        Metrics.map(({ Name }) => [Namespace, Name, ...names.flatMap((name) => [name, line[name]])].join(" ")),
      ),
    );
  // Of the three jobs, only the publisher has failed.
  const expected = metricsRead(site.stack).filter((metric) => !/failures_reported Job (?!publish)/.test(metric));
  expect(emitted).toEqual(expect.arrayContaining(expected));

  await expectLeastPrivilege(site);
  for (const grant of [
    "consume s3:DeleteObject content/inbox/*",
    "lock dynamodb:PutItem jobs",
    "write s3:ListBucket content",
    "check bedrock:InvokeModel inference-profile/global.anthropic.claude-sonnet-5-5",
  ]) {
    const [entry, action] = grant.split(" ");
    const own = site.requests().filter(({ caller }) => caller === entry);
    expect((await audit(site.stack, own, grant)).denied).toContainEqual(expect.stringMatching(`^${entry} ${action} `));
  }
  for (const { RoleArn, DefinitionString } of site.stack.all("StepFunctions::StateMachine")) {
    for (const [lambda] of DefinitionString.matchAll(/arn:aws:lambda[^"]+/g)) {
      expect(await allows(statementsOf(site.stack, RoleArn), ["lambda:InvokeFunction", lambda]), lambda).toBe(true);
    }
  }
});

test("so do those of a git target with a staging branch", async () => {
  const host = await gitHost({ generator: "hugo", token: "sesame" });
  const site = await deploy({
    site: { url: host.siteUrl },
    schedule: { timeZone },
    target: { git: { url: host.url, generator: "hugo", stagingBranch: "staging" } },
  });
  await site.platform.parameters.create("secrets/git-token", "sesame");
  await catchUpAndApprove(site);
  await reject(site);
  await amend(site);

  // Merging the staging branch is an approval too.
  await drop(site, "Summer");
  expect(await site.run(daysAgo(1))).toBe("[skipped] awaiting review");
  host.merge("staging");
  expect(await site.run(daysAgo(1))).toMatch(/^\[(posted\] summer|skipped\] already posted)/);
  expect(await site.keys("done/")).toContain("Summer 100%+ü.md");

  await runFromDesk(site, "summer");
  await smoke(site);
  const [hosted] = synthesize((app) => addSite(app, ENV, {}));
  await expectLeastPrivilege(site, (await audit(hosted, [])).unused);
});

describe("with WordPress", () => {
  const { site: openWordPress } = useWordPress();

  test("so do those of that target, and their output holds no password", async () => {
    const wordpress = await openWordPress({ permalinks: "/posts/%postname%/" });
    await wordpress.setOption("gmt_offset", offset);
    const site = await deploy({ ...wordpress.settings, schedule: { timeZone } });
    await site.platform.parameters.create("secrets/wordpress-password", wordpress.password);
    await catchUpAndApprove(site);
    await reject(site);
    const [{ source_url }] = await wordpress.media();
    await wordpress.asOwner("pages", { status: "publish", content: `<img src="${source_url}">` });
    await amend(site);
    expect(subjects(site)).toContainEqual(expect.stringContaining("A picture is still public"));

    await drop(site, "Summer");
    expect(await site.run(daysAgo(1))).toBe("[skipped] awaiting review");
    await review(site, { action: "approve" });
    await site.idle();
    expect(await site.run(daysAgo(1))).toMatch(/^\[(posted\] summer|skipped\] already posted)/);

    await wordpress.asOwner("posts", {
      title: "Mine",
      content: "By hand.",
      status: "publish",
      date: "2020-01-01T09:00:00",
    });
    expect(await cli(site, "retract", "mine")).toBe("[retracted] mine");

    await runFromDesk(site, "summer");
    await smoke(site);
    expect(JSON.stringify([site.lambdas.output, site.messages])).not.toContain(wordpress.password);
    const [hosted] = synthesize((app) => addSite(app, ENV, {}));
    await expectLeastPrivilege(site, (await audit(hosted, [])).unused);
  });
});
