import { Stack } from "aws-cdk-lib";
import { UrlSubscription } from "aws-cdk-lib/aws-sns-subscriptions";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { watchdog } from "../../functions/jobs/handlers.js";
import { handler as alarmOver } from "../../functions/lambda/alarm-over.js";
import { handler as relay } from "../../functions/lambda/webhook.js";
import { DAY, HOUR, MINUTE } from "../../functions/platform/time.js";
import { JobMonitor } from "../../infra/index.js";
import { changesOf } from "../support/alarms.js";
import { serve } from "../support/http.js";
import { installJob } from "../support/own-job.js";
import { addSite, synthesize } from "../support/template.js";
import { startWorld } from "../support/world.js";
import { FULL } from "./setups.js";

const [stack] = synthesize((app) => addSite(app, "prod", FULL));
const alarms = stack.all("CloudWatch::Alarm");
const [backstop, silent, quiet] = ["PublishJobAlarm", "WatchdogAlarm", "QuietAlarm"].map((name) =>
  alarms.find(({ id }) => id.includes(name)),
);
const context = { getRemainingTimeInMillis: () => 60_000 };

const every = (name, step, from, until) =>
  Array.from({ length: Math.ceil((until - from) / step) }, (_, index) => ({ name, at: from + index * step }));
const passes = (from, until, step = 5 * MINUTE) => every("watchdog_passes", step, from, until);
const soundings = (...args) => changesOf(...args).flatMap(({ at, state }) => (state === "ALARM" ? [at] : []));

test("on day one no alarm goes off, and turning OK sends nothing", async () => {
  const world = await startWorld("aws");
  vi.stubEnv("DAWNPOST_ENV", "test");
  const changes = alarms.flatMap((alarm) => changesOf(alarm, passes(6 * MINUTE, DAY), { until: DAY }));
  expect(changes.map(({ state }) => state)).toEqual(alarms.map(() => "OK"));
  const turnOk = (value) =>
    alarmOver(
      { alarmData: { alarmName: "A", previousState: { value }, configuration: { description: "B" } } },
      context,
    );
  for (const { previous } of changes) await turnOk(previous);
  expect(world.messages).toEqual([]);
  await turnOk("ALARM");
  expect(world.subjects()).toEqual(["Alarm over: A"]);
});

test("a watchdog that never runs sets off its alarm, as does one that stops", () => {
  expect(soundings(silent, [], { until: DAY })).toEqual([15 * MINUTE]);
  const [at, ...more] = soundings(silent, passes(0, 2 * HOUR), { until: DAY });
  expect([at > 2 * HOUR, at < 2.5 * HOUR, more]).toEqual([true, true, []]);
});

test("a week without a post sets off one alarm, on a new site too, and a post ends it", () => {
  const options = { until: 20 * DAY, step: HOUR };
  const watched = passes(0, 20 * DAY, HOUR);
  const posts = (from, until) => every("items_processed", DAY, from, until);
  const days = (points) => soundings(quiet, [...watched, ...points], options).map((at) => Math.floor(at / DAY));
  expect([days(posts(DAY, 20 * DAY)), days(posts(DAY, 4 * DAY)), days([])]).toEqual([[], [10], [6]]);
  expect(changesOf(quiet, [...watched, ...posts(15 * DAY, 16 * DAY)], options).at(-1).state).toBe("OK");
});

const ENDINGS = ["ExecutionsFailed", "ExecutionsTimedOut", "ExecutionsAborted"];

test("whatever the timing, the backstop is quiet for what is reported, and sounds once for what is not", () => {
  const ending = fc.record({
    name: fc.constantFrom(...ENDINGS),
    at: fc.integer({ min: 0, max: HOUR }),
    reportedAfter: fc.integer({ min: MINUTE, max: 12 * MINUTE }),
  });
  const extras = fc.integer({ min: 0, max: 5 });
  fc.assert(
    fc.property(fc.array(ending, { maxLength: 40 }), ending, extras, (told, untold, extra) => {
      const reports = told.map(({ at, reportedAfter }) => ({ name: "failures_reported", at: at + reportedAfter }));
      const options = { until: 4 * HOUR, extra };
      expect(soundings(backstop, [...told, ...reports], options)).toEqual([]);
      const late = { ...untold, at: untold.at + 75 * MINUTE };
      const changes = changesOf(backstop, [...told, ...reports, late], options);
      expect(changes.map(({ state }) => state)).toEqual(["OK", "ALARM", "OK"]);
    }),
    { seed: 17, numRuns: 30 },
  );
});

/** Runs a job's real handlers, and gives how often the backstop sounds for the metrics that they and AWS would send. */
async function backstopAfter({ fault, isWatched = true, ending = "ExecutionsFailed" }) {
  const world = await startWorld("aws");
  let hasBegun = false;
  const Run = () => {
    hasBegun = true;
    return ending === "ExecutionsFailed" ? Promise.reject(new Error("The bank is away.")) : new Promise(() => {});
  };
  installJob(world, { idempotent: false, schedule: { cron: "0 3 * * *", timeZone: "UTC" } }, { Run });
  world.around = (step, call) => (step === fault ? Promise.reject(new Error("Denied")) : call());
  world.aws.intercept = ({ service }, pass) => (service === fault ? [403, "<Error/>"] : pass());
  const from = world.now();
  const execution = await world.start({}, "report");
  if (ending === "ExecutionsAborted") {
    await vi.waitFor(() => expect(hasBegun).toBe(true), 10_000);
    await world.platform.executions.stop(execution);
  }
  await world.idle();
  const ended = { name: ending, at: world.now() };
  const pass = watchdog(async () => ({ ...world.platform, jobs: async () => [world.jobs.report.spec] }));
  for (let count = 0; isWatched && count < 3; count++) {
    world.advance(5 * MINUTE);
    await pass({}, context).catch(() => {});
  }
  const reports = world.logs
    .filter((line) => line.failures_reported && line.Job === "report")
    .map(({ _aws }) => ({ name: "failures_reported", at: _aws.Timestamp }));
  return [world.messages.length, soundings(backstop, [ended, ...reports], { from, until: from + HOUR }).length];
}

test.each([
  ["the work fails", {}, [1, 0]],
  ["the work fails, with no watchdog", { isWatched: false }, [1, 0]],
  ["Lock fails", { fault: "Lock" }, [0, 1]],
  ["Log fails, and the watchdog tells", { fault: "Log" }, [1, 0]],
  ["Log fails, with no watchdog", { fault: "Log", isWatched: false }, [0, 1]],
  ["no alert can be sent", { fault: "sns" }, [0, 1]],
  ["it is stopped, and the watchdog tells", { ending: "ExecutionsAborted" }, [1, 0]],
  ["it is stopped, with no watchdog", { ending: "ExecutionsAborted", isWatched: false }, [0, 1]],
])("when %s, there is one alert or one alarm", async (_name, scene, counts) => {
  expect(await backstopAfter(scene)).toEqual(counts);
});

test("a pager gets alerts and alarms and no notice, and the webhook is told which is which", async () => {
  const [own] = synthesize((app) => {
    const monitor = new JobMonitor(new Stack(app, "Own"), "Monitor", { environmentName: "ops", alerts: "off" });
    monitor.alerting.addPager((props) => new UrlSubscription("https://pager.example.com/", props));
  });
  const [world, hook] = await Promise.all([startWorld("aws"), serve()]);
  vi.stubEnv("DAWNPOST_ENV", "test");
  vi.stubEnv("DAWNPOST_WEBHOOK", hook.url);
  await world.platform.messages.send({ subject: "Failed", body: "-", isAlert: true });
  await world.platform.messages.send({ subject: "Digest", body: "-" });
  const ours = world.aws.requests
    .filter(({ service }) => service === "sns")
    .map(({ body }) => new URLSearchParams(body))
    .map((form) => ({
      topics: [own.all("SNS::Topic")[0].arn],
      MessageAttributes: {
        [form.get("MessageAttributes.entry.1.Name")]: {
          Value: form.get("MessageAttributes.entry.1.Value.StringValue"),
        },
      },
    }));
  const published = [...ours, { topics: own.all("CloudWatch::Alarm")[0].AlarmActions, MessageAttributes: {} }];

  const pages = published.map(({ topics, MessageAttributes }) =>
    own.all("SNS::Subscription").filter(({ TopicArn, FilterPolicy = {} }) => {
      const matches = ([name, values]) => values.includes(MessageAttributes[name]?.Value);
      return topics.includes(TopicArn) && Object.entries(FilterPolicy).every(matches);
    }),
  );
  expect(pages.map(({ length }) => length)).toEqual([1, 0, 1]);
  await relay({ Records: published.map((message) => ({ Sns: { ...message, Message: "-" } })) }, context);
  expect(hook.requests.map(({ body }) => JSON.parse(body).kind)).toEqual(["alert", "notice", "alert"]);
});
