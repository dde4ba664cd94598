import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { addDays } from "../../functions/platform/time.js";
import { articleReply } from "../support/model-server.js";
import { siteOnPhone } from "../support/phone.js";
import { note } from "../support/world.js";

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

test("a whole review week on a phone, with three rejections, and an eighth draft that goes out unattended", async () => {
  const { world, page, origin, tap, openDraft, expectSound, shoot } = await siteOnPhone();
  world.model.reply = (request) =>
    request.kind === "write" && request.prompt.includes("bare soil") ? compostArticle(request) : undefined;
  await world.drop("compost.md", readFileSync("examples/site/inbox/01-compost.md"));
  for (const name of ["Elm", "Fir", "Hazel", "Larch", "Maple", "Oak"])
    await world.drop(`next day ${name}.md`, note(name));

  const isRunning = async () => JSON.parse((await world.cli("status", "--json")).stdout)[0].running;
  const untilIdle = () => vi.waitUntil(async () => !(await isRunning()), 30_000);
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
    await page.getByText("A run is in progress").waitFor({ state: "detached" });
  };
  const published = async (slug, button) => {
    await tap(button);
    await page.getByRole("link", { name: `/posts/${slug}/` }).waitFor();
    await expectSound();
    await untilIdle();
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
      await page.getByLabel("Title").first().fill("Hazel in flower");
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
    const { stdout } = await world.cli("run");
    // After "Try it again", the draft was written before this run.
    expect(world.model.requests).toHaveLength(2);
    for (const { prompt } of world.model.requests.splice(0)) for (const rule of rules) expect(prompt).toContain(rule);
    return stdout;
  }

  for (const decide of week) {
    expect(await nextDay()).toBe("[skipped] awaiting review\n");
    await openDraft();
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
