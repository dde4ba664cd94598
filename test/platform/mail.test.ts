import { once } from "node:events";
import { createServer } from "node:net";
import { buffer } from "node:stream/consumers";
import { inspect } from "node:util";
import PostalMime from "postal-mime";
import { SMTPServer } from "smtp-server";
import { expect, onTestFinished, test, vi } from "vitest";
import { mailServerAt, sendMail } from "../../functions/platform/local/mail.js";
import { localJobPlatform } from "../../functions/platform/local/platform.js";
import { DAY, iso } from "../../functions/platform/time.js";
import { serve } from "../support/http.js";
import { scratch } from "../support/scratch.js";
import { startWorld } from "../support/world.js";

const PASSWORD = "hunter2/#?";
const OWNER = "owner@example.com";
const ALERT = { isAlert: true, subject: "Run failed", body: "The bank is away." };

async function mailServer(options = {}) {
  const [mails, logins] = [[], []];
  const server = new SMTPServer({
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 1,
    logger: false,
    onAuth({ username, password }, _session, done) {
      logins.push([username, password]);
      done(null, { user: username });
    },
    async onData(stream, { envelope }, done) {
      const mail = await PostalMime.parse(await buffer(stream));
      mails.push({ ...mail, recipients: envelope.rcptTo.map(({ address }) => address) });
      done();
    },
    ...options,
  });
  server.on("error", () => {});
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  const { port } = server.server.address();
  const urlAt = (host, scheme = "smtp") =>
    `${scheme}://bot%40example.com:${encodeURIComponent(PASSWORD)}@${host}:${port}`;
  return { mails, logins, urlAt, url: urlAt("127.0.0.1") };
}

function home(alerts, smtp) {
  vi.stubEnv("DAWNPOST_SMTP", smtp);
  const stderr = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => {
    stderr.mockRestore();
    vi.unstubAllEnvs();
  });
  const clock = { now: Date.now() };
  const { messages } = localJobPlatform(scratch(), alerts, undefined, () => clock.now);
  return { messages, clock, printed: () => stderr.mock.calls.join("") };
}

const header = (mail, name) => mail.headers.find(({ key }) => key === name)?.value;

test("mail arrives marked as an alert or a notice, and its subject stays text", async () => {
  const smtp = await mailServer();
  const { messages } = home({ email: OWNER }, smtp.urlAt("localhost"));
  await messages.send(ALERT);
  await messages.send({ subject: "Bienen 🐝\r\nBcc: other@example.com", body: "One\n.\n<b>Two</b>" });
  await messages.send({ subject: "=?utf-8?B?T0s=?=", body: "-" });
  const [alert, notice, encoded] = smtp.mails;
  expect([alert, notice].map((mail) => header(mail, "x-dawnpost-kind"))).toEqual(["alert", "notice"]);
  expect(notice).toMatchObject({
    subject: "Bienen 🐝 Bcc: other@example.com",
    from: { address: "bot@example.com" },
    recipients: [OWNER],
  });
  expect([notice.text.trim(), notice.html]).toEqual(["One\n.\n<b>Two</b>", undefined]);
  expect(encoded.subject.replaceAll("\u2060", "")).toBe("=?utf-8?B?T0s=?=");
  expect(smtp.logins[0]).toEqual(["bot@example.com", PASSWORD]);
});

test.each([
  [{ onRcptTo: (_to, _session, done) => done(new Error("No such user")) }, "refused the sender or the recipient (550)"],
  [{ onAuth: ({ password }, _session, done) => done(new Error(password)) }, "refused the user name or password (535)"],
])("refusal %# is a failure, and shows no password", async (options, fault) => {
  const { messages, printed } = home({ email: OWNER }, (await mailServer(options)).url);
  const error = await messages.send(ALERT).catch((thrown) => thrown);
  expect(error.message).toBe(`The mail server ${fault}.`);
  expect(inspect(error) + printed()).not.toContain("hunter2");
});

test.each([
  ["offers no encryption", "smtp", { disabledCommands: ["STARTTLS"] }],
  ["has a certificate that nobody vouches for", "smtp", {}],
  ["has such a certificate from the start", "smtps", { secure: true }],
])("a server elsewhere that %s never gets the password", async (_name, scheme, options) => {
  const smtp = await mailServer(options);
  // The rules for another machine, applied to this one.
  const server = { ...mailServerAt(smtp.urlAt("mail.example.com", scheme)), host: "127.0.0.1" };
  await expect(sendMail(server, OWNER, ALERT)).rejects.toThrow(/encrypt|certificate/);
  expect([smtp.logins, smtp.mails]).toEqual([[], []]);
});

test.each(["127.0.0.1.example.com", "localhost.example.com", "10.0.0.1"])("%s is not this machine", (host) => {
  expect(mailServerAt(`smtp://bot:secret@${host}`)).toMatchObject({ requireTLS: true, ignoreTLS: false });
});

test.each([
  "hunter2",
  "https://bot:hunter2@example.com",
  "smtp://bot:12/hunter2@example.com",
  "smtp://bot:hunter2%@example.com",
  "smtp://bot:hunter2@example.com?ignoreTLS=true",
])("the URL %s is refused without being shown", (url) => {
  expect(() => mailServerAt(url)).toThrow(/^DAWNPOST_SMTP must look like(?!.*hunter2)/);
});

test("a server that never finishes its answer is cut off", async () => {
  let closed;
  const server = createServer((socket) => {
    const drip = setInterval(() => socket.write("2"), 10);
    closed = new Promise((done) => socket.on("error", () => {}).on("close", done)).then(() => clearInterval(drip));
    socket.resume();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  const sent = sendMail(mailServerAt(`smtp://127.0.0.1:${server.address().port}`), OWNER, ALERT, 1000);
  await expect(sent).rejects.toThrow("did not answer in time");
  await closed;
});

test("a failing channel neither stops nor repeats the other, which tells of it once a day", async () => {
  const [smtp, hook] = await Promise.all([mailServer(), serve(() => [500, ""])]);
  const { messages, clock } = home({ email: OWNER, webhook: hook.url }, smtp.url);
  await messages.send(ALERT);
  await messages.send(ALERT);
  clock.now += DAY;
  await messages.send(ALERT);
  const told = "[dawnpost] A message did not reach the webhook";
  expect(smtp.mails.map(({ subject }) => subject)).toEqual(["Run failed", told, "Run failed", "Run failed", told]);
});

test("an address that is there for a deployment does no harm without a server", async () => {
  const hook = await serve();
  await home({ email: OWNER, webhook: hook.url }, undefined).messages.send(ALERT);
  expect(hook.requests.map(({ body }) => JSON.parse(body).kind)).toEqual(["alert"]);
});

test("doctor fails a scheduled site whose alerts reach nobody, and --smoke a channel that refuses", async () => {
  const world = await startWorld("local", { alerts: { email: OWNER } }, { start: null });
  const verdict = async (check, ...flags) =>
    JSON.parse((await world.cli("doctor", "--json", ...flags)).stdout).find(({ name }) => name === check);
  expect(await verdict("alerts")).toMatchObject({ status: "unchecked" });
  await world.run({ scheduledTime: iso(Date.now()) }, "site-check");
  expect(await verdict("alerts")).toMatchObject({ status: "failed", detail: expect.stringContaining("DAWNPOST_SMTP") });

  const [smtp, hook] = await Promise.all([mailServer(), serve(() => [500, ""])]);
  vi.stubEnv("DAWNPOST_SMTP", smtp.url);
  expect(await verdict("alerts")).toMatchObject({ status: "ok", detail: expect.stringContaining(OWNER) });
  vi.stubEnv("DAWNPOST_WEBHOOK", hook.url);
  expect(await verdict("test alert", "--smoke")).toMatchObject({
    status: "failed",
    detail: expect.stringContaining("500"),
  });
  expect(smtp.mails.map(({ subject }) => subject)).toContain("[dawnpost] Test alert");
});
