import { describe, expect, test } from "vitest";
import { signInLink } from "../../functions/actions/sessions.js";
import { deskApp } from "../../functions/desk/app.js";
import { draftAddress } from "../../functions/desk/pages/draft.js";
import { idOfKey } from "../../functions/desk/visit.js";
import { DAY, MINUTE } from "../../functions/platform/time.js";
import { listDrafts } from "../../functions/records/draft-store.js";
import { deskHandlerOf, signedIn, urlEvent, visitorTo, withReviewPage } from "../support/desk.js";
import { HOMES, startWorld } from "../support/world.js";

/** A site with a post, a draft, a waiting source and one that is set aside. */
async function busySite(home) {
  const world = withReviewPage(await startWorld(home, { review: "always" }));
  await world.drop("Alder.md");
  await world.run();
  await world.post({ action: "approve" });
  world.advance();
  await world.drop("A thin one.md", "Bees.");
  for (const name of ["Birch.md", "Cedar.md"]) await world.drop(name);
  await world.run();
  return world;
}

/** Each route that the app has below the desk, with a form that would act if it were let in. */
async function everyRequest(world, desk) {
  const [draft] = await listDrafts(world.platform.files);
  const routes = deskApp(async () => ({})).routes.filter(
    ({ method, path }) => method !== "ALL" && path.startsWith("/_desk/"),
  );
  return routes.flatMap(({ method, path }) => {
    if (path.endsWith("/sign-in")) return [];
    const page = path.includes(":draft") ? draftAddress(draft) : path.slice("/_desk/".length);
    const id = idOfKey(/reason|release/.test(page) ? "set-aside/A thin one.md" : "inbox/Cedar.md");
    const form = method === "POST" ? { id, slug: "alder", action: "approve", note: "A note." } : undefined;
    return [{ url: `${desk}${page}?id=${id}&slug=alder`, form }];
  });
}

async function everythingStored(world) {
  const { files, ledger, parameters } = world.platform;
  const entries = (await files.list("")).map(({ key, version }) => `${key} ${version}`).sort();
  return [entries, await ledger.query("desk"), await ledger.query("jobs"), await parameters.get("paused/publish")];
}

describe.each(HOMES)("on %s seams", (home) => {
  test("with no, an altered, an expired or a signed-out session, no route shows or changes anything", async () => {
    const world = await busySite(home);
    const visitor = visitorTo(world);
    const { url: desk } = await signedIn(world, visitor);
    const [cookie] = visitor.cookies;
    const requests = await everyRequest(world, desk);
    expect(requests.length).toBeGreaterThan(20);
    for (const { url } of requests.filter(({ form }) => !form))
      expect((await visitor.open(url)).statusCode, url).toBe(200);

    async function expectShutOut(cookies) {
      const before = await everythingStored(world);
      for (const { url, form } of requests) {
        const { statusCode, body } = await deskHandlerOf(world)(await urlEvent(url, { form, cookies }));
        expect([url, statusCode, /Field Notes|alder|birch|cedar|a thin one/i.test(body)]).toEqual([url, 403, false]);
      }
      await world.idle();
      expect(await everythingStored(world)).toEqual(before);
    }
    await expectShutOut([]);
    await expectShutOut([cookie.slice(0, -1) + (cookie.endsWith("0") ? "1" : "0")]);
    await expectShutOut([`${cookie.split("=")[0]}=${world.link().split("/").at(-1)}`]);
    world.advance(90 * DAY - MINUTE);
    expect((await visitor.open(desk)).statusCode).toBe(200);
    world.advance(2 * MINUTE);
    await expectShutOut([cookie]);

    const [phone, tablet] = [visitorTo(world), visitorTo(world)];
    await signedIn(world, tablet);
    const unused = await signInLink(world.platform);
    expect((await (await signedIn(world, phone)).press("Sign out")).heading).toBe("You are not signed in");
    await expectShutOut(tablet.cookies);
    expect((await tablet.open(unused.url)).statusCode).toBe(403);
    expect((await signedIn(world)).statusCode).toBe(200);
  });

  test("a link signs in once, within 15 minutes, and only by its button", async () => {
    const world = await startWorld(home, { desk: true });
    const { url } = await signInLink(world.platform);
    const [scanner, phone, latecomer] = [visitorTo(world), visitorTo(world), visitorTo(world)];
    const before = await everythingStored(world);
    await scanner.open(url);
    await scanner.open(url, undefined, { method: "HEAD" });
    expect([scanner.cookies, await everythingStored(world)]).toEqual([[], before]);

    const [page, otherPage] = [await phone.open(url), await latecomer.open(url)];
    await page.press("Sign in");
    // A browser drops the reply to the first of two taps.
    phone.cookies = [];
    expect((await page.press("Sign in")).text).toContain("Today has no post yet");
    expect((await otherPage.press("Sign in")).heading).toContain("has been used");
    expect((await scanner.open(url)).statusCode).toBe(403);
    expect((await phone.open(url)).statusCode).toBe(200);

    const stale = await latecomer.open((await signInLink(world.platform)).url);
    world.advance(15 * MINUTE + 1000);
    expect([(await stale.press("Sign in")).statusCode, latecomer.cookies]).toEqual([403, []]);
    const secrets = [new URL(url).searchParams.get("link"), phone.cookies[0].split("=")[1]];
    const kept = JSON.stringify([await world.platform.ledger.query("desk"), world.logs, world.messages]);
    for (const secret of secrets) expect(kept).not.toContain(secret);
  });
});

test("the cookie is out of scripts' and other sites' reach, and stays in the desk's folder behind a proxy", async () => {
  const world = await startWorld("local", { desk: true, reviewUrl: "https://home.example.com/blog" });
  const { url } = await signInLink(world.platform);
  expect(url).toMatch(/^https:\/\/home.example.com\/blog\/_desk\/sign-in\?link=/);
  const form = (await visitorTo(world).open(url)).fields("Sign in");
  const headers = { origin: "https://home.example.com" };
  const event = await urlEvent("http://localhost:4321/blog/_desk/sign-in", { form, headers });
  const response = await deskHandlerOf(world)(event);
  expect(response.headers.location).toBe("./");
  expect(response.cookies[0].split("; ").slice(1).sort()).toEqual([
    "HttpOnly",
    "Max-Age=7776000",
    "SameSite=Lax",
    "Secure",
  ]);
});

test("a form from another origin changes nothing, whatever it comes with", async () => {
  const world = await busySite("local");
  const visitor = visitorTo(world);
  const { url: desk } = await signedIn(world, visitor);
  const forms = (await everyRequest(world, desk)).filter(({ form }) => form);
  const signInPage = await visitorTo(world).open((await signInLink(world.platform)).url);
  forms.push(
    { url: world.link(), form: { action: "approve" } },
    { url: `${desk}sign-in`, form: signInPage.fields("Sign in") },
  );
  const before = await everythingStored(world);
  for (const headers of [
    { origin: "https://other.example", "sec-fetch-site": "cross-site" },
    { origin: "https://localhost:8080", "sec-fetch-site": "same-site" },
    { origin: "null" },
    { origin: undefined },
    { origin: "https://other.example", "content-type": "application/json" },
  ]) {
    for (const { url, form } of forms)
      expect([403, 415]).toContain((await visitor.open(url, form, { headers })).statusCode);
  }
  expect(await everythingStored(world)).toEqual(before);
});

test("a draft's link opens that draft alone, and no message has a way in to the desk", async () => {
  const world = await busySite("local");
  const page = await world.open();
  expect(page.text).toContain("Birch");
  expect(page.body).not.toMatch(/cedar|alder|<nav/i);
  expect((await (await page.press("Approve")).follow("Go to the desk")).statusCode).toBe(403);
  expect(JSON.stringify(world.messages)).not.toContain("_desk");
});

test.each([
  [{ review: "never" }, 'by default with "review: never"'],
  [{ review: "always", desk: false }, "desk is false"],
])("with %o there is no desk", async (settings, cause) => {
  const world = withReviewPage(await startWorld("local", settings));
  const { code, stderr } = await world.cli("desk");
  expect([code, stderr]).toEqual([2, expect.stringContaining(cause)]);
  expect((await world.open((await signInLink(world.platform)).url)).statusCode).toBe(404);
  await world.drop("Alder.md");
  if ((await world.run()).includes("awaiting review")) expect((await world.open()).statusCode).toBe(200);
});

test("dawnpost desk prints the link alone on standard output, and signs everyone out", async () => {
  const world = await startWorld("local", { desk: true }, { start: null });
  const { stdout, stderr } = await world.cli("desk");
  expect(stdout).toMatch(/^http:\/\/localhost:4321\/_desk\/sign-in\?link=[\da-f]{32}\n$/);
  expect(stderr).toMatch(/[▀▄█ ]{30}/);
  const page = await (await visitorTo(world).open(stdout.trim())).press("Sign in");
  expect(page.statusCode).toBe(200);
  await world.cli("desk", "--sign-out");
  expect((await page.reload()).statusCode).toBe(403);
});
