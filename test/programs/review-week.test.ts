import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { HtmlValidate } from "html-validate";
import { expect, onTestFinished, test, vi } from "vitest";
import { addDays } from "../../functions/platform/time.js";
import { accessibilityProblems, launchBrowser } from "../support/browser.js";
import { articleReply } from "../support/model-server.js";
import { MODEL, note, startWorld } from "../support/world.js";

/** A model-written article on the sample site's first source. */
const compostArticle = (request) => {
  const sentence = (text, ...clues) => ({
    text,
    cites: clues.map((clue) => request.passages.find((passage) => passage.text.includes(clue)).n),
  });
  return articleReply(request, {
    title: sentence("How to keep compost working through winter", "keeps working"),
    description: sentence("Size, a dry lid and the right mix keep a heap going in the cold.", "dry lid"),
    tags: ["compost"],
    blocks: [
      {
        kind: "paragraph",
        sentences: [
          sentence("A small heap cools overnight, so build one about 1 metre in each direction.", "lose their heat"),
          sentence("On bare soil, worms can move in from below.", "bare soil"),
        ],
      },
      {
        kind: "paragraph",
        sentences: [sentence("Add two buckets of dry leaves for each bucket of scraps.", "two buckets")],
      },
    ],
  });
};

async function desk(overrides = {}) {
  const world = await startWorld("local", { writer: MODEL, review: "first-week", ...overrides }, { start: null });
  const server = spawn(process.execPath, ["dist/cli/main.js", "serve", "--port", "0", "--dir", world.dir]);
  const origin = /http\S+/.exec(await once(server.stdout, "data"))[0].replace("localhost", "127.0.0.1");
  const browser = await launchBrowser();
  onTestFinished(() => server.kill() && browser.close());
  const page = await browser.newPage({
    viewport: { width: 390, height: 844 },
    deviceScaleFactor: 2,
    hasTouch: true,
    isMobile: true,
  });
  const complaints = [];
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  const tap = (name) => page.getByText(name, { exact: true }).filter({ visible: true }).first().tap();
  async function openDraft() {
    const [{ url }] = JSON.parse((await world.cli("review", "list", "--json")).stdout);
    return page.goto(new URL(new URL(url).pathname, origin).href);
  }
  async function expectSound() {
    expect([...complaints, ...(await accessibilityProblems(page))]).toEqual([]);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(390);
  }
  const shoot = (name) =>
    process.env.SCREENSHOTS && page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });
  return { world, page, origin, tap, openDraft, expectSound, shoot };
}

test("a whole review week on a phone, with three rejections, and an eighth draft that goes out unattended", async () => {
  const { world, page, origin, tap, openDraft, expectSound, shoot } = await desk();
  world.model.reply = (request) =>
    request.kind === "write" && request.prompt.includes("bare soil") ? compostArticle(request) : undefined;
  await world.drop("compost.md", readFileSync("examples/site/inbox/01-compost.md"));
  for (const name of ["Elm", "Fir", "Hazel", "Larch", "Maple", "Oak"])
    await world.drop(`next day ${name}.md`, note(name));

  const rules = [];
  const rejecting = (reason, words, source) => async () => {
    await tap("Reject");
    await tap(reason);
    const field = page.getByLabel("A rule for the next articles");
    if (words) await field.fill(words);
    rules.push(await field.inputValue());
    if (source) await tap(source);
    await expectSound();
    await shoot("reject");
    await tap("Reject and add the rule");
    await page.getByRole("heading", { name: "Rejected" }).waitFor();
  };
  const published = async (slug, button) => {
    await tap(button);
    await page.getByRole("heading", { name: "Approved" }).waitFor();
    await expectSound();
    await vi.waitFor(async () => expect((await world.cli("log")).stdout).toContain(`[posted] ${slug}\n`), 30_000);
  };
  const approving = (slug) => () => published(slug, "Approve and publish");
  const week = [
    async () => {
      await shoot("article");
      await tap("A small heap cools overnight, so build one about 1 metre in each direction.");
      await expect(page.locator(".passages:visible").innerText()).resolves.toContain(
        "Small heaps lose their heat overnight.",
      );
      await expectSound();
      await shoot("review");
      await tap("Close");
      expect(await page.locator(".passages:visible").count()).toBe(0);
      await published("how-to-keep-compost-working-through-winter", "Approve and publish");
    },
    rejecting("Says nothing"),
    rejecting("Tone", "Never call the bees ladies.", "Try it again"),
    approving("fir"),
    async () => {
      await tap("Edit first");
      await page.getByLabel("Title").fill("Hazel in flower");
      await expectSound();
      await shoot("edit");
      await published("hazel-in-flower", "Approve my version");
    },
    rejecting("Unsupported claim", "Do not guess at causes."),
    approving("maple"),
  ];

  // The server lives on the real clock, so each new day is made by moving the posts so far into the past.
  async function nextDay() {
    const { files } = world.platform;
    for (const key of await world.keys("posts/")) {
      const date = addDays(key.slice(0, 10), -1);
      await files.put(
        `posts/${date}${key.slice(10)}`,
        (await world.text(`posts/${key}`)).replace(key.slice(0, 10), date),
      );
      await files.remove([`posts/${key}`]);
    }
    await files.remove((await files.list(".dawnpost/ledger/days/")).map(({ key }) => key));
    world.model.requests.length = 0;
    const { stdout } = await world.cli("run");
    expect(world.model.requests).toHaveLength(2);
    for (const { prompt } of world.model.requests) for (const rule of rules) expect(prompt).toContain(rule);
    return stdout;
  }

  for (const decide of week) {
    expect(await nextDay()).toBe("[skipped] awaiting review\n");
    const response = await openDraft();
    const { results } = await new HtmlValidate({ extends: ["html-validate:standard"] }).validateString(
      await response.text(),
    );
    expect(results.flatMap(({ messages }) => messages)).toEqual([]);
    await expectSound();
    await decide();
  }
  expect(await nextDay()).toBe("[posted] oak\n");
  expect(new Set(rules.filter(Boolean)).size).toBe(3);
  expect((await world.keys("set-aside/")).filter((key) => key.endsWith(".md"))).toEqual([
    "next day Elm.md",
    "next day Larch.md",
  ]);

  const disclosure = async (slug) =>
    (await page.goto(`${origin}posts/${slug}/`)) && page.locator(".disclosure").innerText();
  expect(await disclosure("maple")).not.toMatch(/\bnot?\b/i);
  expect(await disclosure("oak")).toMatch(/AI.*\bnot?\b/i);
});

test("a Persian draft, in the dark", async () => {
  const { world, page, openDraft, expectSound, shoot } = await desk({
    site: { title: "یادداشت‌های باغ", language: "fa" },
  });
  const sentence = "زنبورها زمستان را به خوبی گذراندند و هر ۴ کندو هنوز ذخیره داشتند.";
  await world.drop(
    "کندو.md",
    `# بازدید بهاری کندوها\n\n${sentence}\n\nکف کندوها را تمیز کردیم و ضعیف‌ترین کلنی را به سمت آفتابی بردیم.\n`,
  );
  await world.cli("run");
  await page.emulateMedia({ colorScheme: "dark" });
  await openDraft();
  await page.locator(".prose .sentence").first().tap();
  await expect(page.locator(".passages:visible blockquote").innerText()).resolves.toContain(sentence);
  await expectSound();
  await shoot("persian");
});
