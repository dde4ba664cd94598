import sharp from "sharp";
import { expect, test } from "vitest";
import { deskLanguageOf } from "../../functions/content/desk-words/index.js";
import { siteOnPhone } from "../support/phone.js";
import { note } from "../support/world.js";

// All of it is model-written.
const ENGLISH = {
  site: { title: "Field Notes" },
  title: "Spring inspection",
  text: note("Spring inspection").replace(/^.*\n\n/, ""),
  others: ["Swarm season.md", "Honey harvest.md"],
};
const PERSIAN = {
  site: { title: "یادداشت‌های باغ", language: "fa" },
  title: "بازدید بهاری کندوها",
  text: "زنبورها زمستان را به خوبی گذراندند و هر ۴ کندو هنوز ذخیره داشتند.\n\nکف کندوها را تمیز کردیم و ضعیف‌ترین کلنی را به سمت آفتابی بردیم.",
  others: ["فصل بچه‌دهی.md", "Harvest (2).md"],
};
const GERMAN = { ...ENGLISH, site: { title: "Gartennotizen", language: "de" } };
const opening = (phrase) => phrase.split("{")[0].trim() || phrase.split("}")[1].trim();

test.each([
  ["light", "light", ENGLISH],
  ["dark", "dark", GERMAN],
  ["rtl-light", "light", PERSIAN],
  ["rtl-dark", "dark", PERSIAN],
])("every page of the desk is sound on a phone: %s", async (name, colorScheme, { site, title, text, others }) => {
  const { world, page, tap, see, shoot, openSignIn, expectSound } = await siteOnPhone({ site }, { colorScheme });
  const { words, direction } = deskLanguageOf(site.language ?? "en");
  const press = (label) => page.getByRole("button", { name: label, exact: true }).tap();
  const tab = (label) => page.getByRole("navigation").getByText(label, { exact: true }).tap();
  async function check(pageName, shows) {
    await see(shows);
    // A page that follows a run must not reload while it is looked at.
    await page.locator("[data-follow]").waitFor({ state: "detached" });
    await expectSound();
    await shoot(`${name}-${pageName}`, true);
  }

  await openSignIn();
  await check("sign-in", words.signIn);
  await press(words.signIn);
  await check("empty", words.nothingNext);
  expect(await page.evaluate("getComputedStyle(document.body).direction")).toBe(direction);

  await tab(words.add);
  await page.getByLabel(words.noteTitle).fill(title);
  await page.getByLabel(words.note).fill(text);
  await check("add", words.addButton);
  await press(words.addButton);
  await see(`${title}.md`);
  await tab(words.add);
  expect(await page.getByLabel(words.note).inputValue()).toBe("");
  const files = [...others.map((each) => [each, note(each)]), ["Board minutes.md", `CONFIDENTIAL\n\n${note("Board")}`]];
  await page
    .getByLabel(words.files)
    .setInputFiles(files.map(([name, body]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(body) })));
  await press(words.addButton);
  await check("added", words.willBeSetAside);

  await page.getByRole("link", { name: others[1] }).tap();
  await check("source", words.toFront);
  await tab(words.queue);
  await page.getByRole("link", { name: "Board minutes.md" }).tap();
  await press(words.setItAside);
  await check("set-aside", "Board minutes.md");
  await tap("Board minutes.md");
  await check("reason", words.why);

  await tab(words.today);
  await press(words.runNow);
  await check("waiting", opening(words.draftWaits));
  await page.getByText(opening(words.draftWaits)).tap();
  await page.locator(".prose .sentence").first().tap();
  await expect(page.locator(".passages:visible blockquote").innerText()).resolves.toContain(text.split("\n")[0]);
  await expectSound();
  await shoot(`${name}-passage`);
  await tap(words.close);
  for (const folded of [words.edit, words.reject]) await tap(folded);
  await check("review", words.rejectNow);
  await press(words.approve);
  await check("published", opening(words.publishedOn));

  await tab(words.today);
  await check("home", words.viewPost);
  await shoot(`${name}-home-screen`);
  await tap(words.pause);
  await page.locator(".plain summary").first().tap();
  await check("runs", "[posted]");
  await press(words.pauseNow);
  await check("paused", words.resume);

  await tab(words.posts);
  await page.getByRole("searchbox").fill(title.split(" ")[1]);
  await press(words.find);
  await check("posts", title);
  await tap(title);
  await page.locator(".plain summary").last().tap();
  await check("post", words.evidence);
  await tap(words.correct);
  await page.getByLabel(words.correctionNote).fill("me@harbour.test");
  await press(words.publishCorrection);
  await check("correct", words.holdsPrivate);
  await page.getByLabel(words.correctionNote).fill(title);
  const body = page.locator("[name=body]");
  await body.fill(`${await body.inputValue()}\n\n${title}!`);
  const [{ key: postKey }] = await world.platform.files.list("posts/");
  await world.platform.files.put(postKey, `${await world.text(postKey)}\n${title}?\n`);
  await press(words.publishCorrection);
  await check("correct-overtaken", words.yourTextHint);
  expect(await body.inputValue()).toContain(`${title}?`);
  await press(words.publishCorrection);
  await check("corrected", words.corrections);
  await tap(words.retract);
  await check("retract", words.retractText);
  await press(words.retractNow);
  await check("retracted", words.retractedText);
  expect(await world.keys("posts/")).toEqual([]);

  await tab(words.today);
  await press(words.signOut);
  await check("signed-out", words.signedOut);
});

async function openedDraft() {
  const phone = await siteOnPhone();
  await phone.world.drop("Alder.md");
  await phone.world.cli("run");
  await phone.openDraft();
  return { ...phone, title: phone.page.getByLabel("Title").first() };
}

test("an edit survives Enter, a reload, a lost connection and being folded away", async () => {
  const { world, page, tap, see, title } = await openedDraft();
  const entries = () => page.evaluate("history.length");
  const before = await entries();
  for (const sentence of await page.locator(".prose .sentence").all()) {
    await sentence.tap();
    await tap("Close");
  }
  expect(await entries()).toBe(before);

  await tap("Edit first");
  await title.fill("My alders");
  await title.press("Enter");
  await page.getByLabel("Tags").fill("trees, spring");
  await page.getByLabel("Tags").press("Enter");
  await page.reload();
  expect((await title.inputValue()).trim()).toBe("My alders");
  expect(await world.keys("posts/")).toEqual([]);

  await page.context().setOffline(true);
  await Promise.all([page.waitForEvent("load"), tap("Approve my version")]);
  await page.context().setOffline(false);
  await page.goBack();
  await tap("Edit first");
  expect(await title.isVisible()).toBe(false);
  await tap("Approve my version");
  await see("/posts/my-alders/");
  expect(await world.page("posts/my-alders/index.html")).toMatch(/<h1>My alders[\s\S]*>trees<[\s\S]*>spring</);
  expect(await page.evaluate("localStorage.length")).toBe(0);
});

test("an edit can be discarded, and is given back if the source changes", async () => {
  const { world, page, tap, see, title } = await openedDraft();
  await tap("Edit first");
  await title.fill("A first thought");
  await Promise.all([page.waitForEvent("load"), tap("Discard my changes")]);
  await see("Approve and publish");
  await tap("Edit first");
  expect(await title.inputValue()).toBe("Alder");

  await title.fill("A second thought");
  await world.drop("Alder.md", note("Alder", "Changed."));
  await page.reload();
  await see("This draft is void");
  expect(await page.getByLabel("The text that you typed").inputValue()).toMatch(/^A second thought[\s\S]*all 4 hives/);
});

test("a note that was left in a closed tab is offered again, after another tab has sent its own", async () => {
  const { page, tap, see, openSignIn } = await siteOnPhone();
  await openSignIn();
  await page.getByRole("button").tap();
  await tap("Add");
  await see("Type or paste");
  const [otherTab] = await Promise.all([page.waitForEvent("popup"), page.evaluate("void window.open('add')")]);
  await otherTab.getByLabel("Type or paste").fill("Half a thought");
  await page.getByLabel("Type or paste").fill(note("Alder"));
  await otherTab.close();
  await tap("Add to the queue");
  await see("was added");
  await tap("Add");
  await expect.poll(() => page.getByLabel("Type or paste").inputValue()).toBe("Half a thought");
});

test("large photos go up in pieces, after a lost connection too, and a file past the limit does not start", async () => {
  const { world, page, tap, see, openSignIn } = await siteOnPhone();
  await openSignIn();
  await page.getByRole("button").tap();
  await tap("Add");
  const noise = { type: "gaussian", mean: 128, sigma: 60 };
  const buffer = await sharp({ create: { width: 1800, height: 1400, channels: 3, noise } })
    .png()
    .toBuffer();
  expect(buffer.length).toBeGreaterThan(6 * 2 ** 20);
  const choose = (file) =>
    page.getByLabel("Photos or files").setInputFiles({ mimeType: "application/octet-stream", ...file });
  await page.getByLabel("Type or paste").fill(note("Alder"));
  await page.reload();

  await choose({ name: "book.pdf", buffer: Buffer.alloc(20 * 2 ** 20 + 1) });
  await tap("Add to the queue");
  await see("is larger than 20 MB");
  await choose({ name: "image.png", buffer });
  await page.context().setOffline(true);
  await tap("Add to the queue");
  await see("could not be sent");
  await page.context().setOffline(false);
  await tap("Add to the queue");
  await see("was added");
  const [text, photo] = await world.keys("inbox/");
  expect(await world.text(`inbox/${text}`)).toBe(`${note("Alder")}\n![](photo-1.png)\n`);
  expect(buffer.equals((await world.platform.files.get(`inbox/${photo}`)).body)).toBe(true);
});

test("each tab keeps its own note, and Back after adding shows an empty form", async () => {
  const { page, tap, see, openSignIn } = await siteOnPhone();
  await openSignIn();
  await page.getByRole("button").tap();
  await tap("Add");
  await page.getByLabel("Type or paste").fill("The first tab's note.");
  const [other] = await Promise.all([page.waitForEvent("popup"), page.evaluate("void window.open('add')")]);
  await other.getByLabel("Type or paste").fill(note("Alder"));
  await other.getByText("Add to the queue").tap();
  await other.getByText("was added").waitFor();
  await other.goBack();
  expect(await other.getByLabel("Type or paste").inputValue()).toBe("");
  await page.reload();
  await see("Add material");
  expect(await page.getByLabel("Type or paste").inputValue()).toBe("The first tab's note.");
});
