import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { DAY } from "../../functions/platform/time.js";
import { signedIn, uploadInPieces, visitorTo } from "../support/desk.js";
import { HOMES, MODEL, note, startWorld } from "../support/world.js";

const photo = (background) =>
  sharp({
    create: { width: 400, height: 300, channels: 3, background, noise: { type: "gaussian", mean: 128, sigma: 30 } },
  })
    .jpeg()
    .toBuffer();
const withoutHeading = (title, extra) => note(title, extra).replace(/^.*\n\n/, "");

async function atDesk(home, settings = {}) {
  const world = await startWorld(home, { desk: true, ...settings });
  const visitor = visitorTo(world);
  const desk = await signedIn(world, visitor);
  const add = async (typed) => (await desk.go("add")).press("Add to the queue", typed);
  const source = async (name) => (await desk.go("queue")).follow(name);
  return { world, visitor, desk, add, source };
}

describe.each(HOMES)("on %s seams", (home) => {
  test("a typed note goes out with its photos, also after it was moved, set aside and released", async () => {
    const { world, desk, add, source } = await atDesk(home);
    await world.drop("next/Alder.md");
    const files = [new File([await photo("red")], "image.jpg"), new File([await photo("blue")], "image.jpg")];
    const typed = { title: "Birch / beech", note: withoutHeading("Birch").replaceAll("\n", "\r\n"), files };
    expect((await add(typed)).text).toContain("Birch - beech.md was added. Planned for Wed, March 3, 2027");
    await add(typed);
    expect(await world.keys("inbox/")).toHaveLength(4);

    const reasons = await (await source("Birch")).press("Set it aside");
    expect(await world.keys("inbox/")).toEqual(["next/Alder.md"]);
    const reason = await reasons.follow("Birch");
    expect(reason.text).toMatch(/You set it aside.*all 4 hives/);
    await reason.press("Release it");
    expect(await world.keys("set-aside/")).toEqual([]);
    expect((await (await source("Birch")).press("Move to the front")).text).toMatch(/now at the front.*Birch.*Alder/);
    expect(await world.keys("inbox/")).toHaveLength(4);

    expect((await (await desk.reload()).press("Run now")).text).toContain("The run has ended: [posted] birch-beech");
    expect((await world.page("posts/birch-beech/index.html")).match(/<img /g)).toHaveLength(2);
    expect(await world.keys("inbox/")).toEqual(["next/Alder.md"]);
  });

  test("the source that was moved last goes first, with its brief", async () => {
    const { world, add, source } = await atDesk(home, { writer: MODEL });
    await world.drop("Alder.md");
    await add({ files: [new File([note("Birch")], "Birch.md")], brief: "For beginners." });
    await world.drop("Cedar.md");
    await (await source("Cedar")).press("Move to the front");
    const page = await source("Birch");
    expect(page.text).toContain("Brief: For beginners.");
    await page.press("Move to the front");
    await page.press("Move to the front");
    const lines = [];
    for (let day = 0; day < 3; day++) {
      lines.push(await world.run());
      world.advance();
    }
    expect(lines).toEqual(["[posted] birch", "[posted] cedar", "[posted] alder"]);
    expect(world.model.requests[0].prompt).toContain("For beginners.");
  });

  test("a large file arrives whole in pieces, which are then gone", async () => {
    const { world, visitor, desk, add } = await atDesk(home);
    // This stand-in for S3 takes 11 MB at most. deployed-desk.ts sends 20 to moto.
    const megabytes = home === "aws" ? 7 : 20;
    const page = `<h1>Alder</h1><p>${withoutHeading("Alder")}</p><!--`;
    const bytes = Buffer.from(`${page.padEnd(megabytes * 2 ** 20 - 3, "filler ")}-->`);
    const uploads = await uploadInPieces(visitor, desk, "Alder.html", bytes);
    expect((await add({ uploads })).text).toContain("Alder.html was added. Planned for");
    expect(Buffer.from((await world.platform.files.get("inbox/Alder.html")).body).equals(bytes)).toBe(true);
    expect(await world.keys(".dawnpost/uploads/")).toEqual([]);
    expect((await add({ uploads, note: "Kept." })).text).toMatch(/Choose your files again.*Kept\./);
    const tooLarge = await uploadInPieces(visitor, desk, "Alder.html", Buffer.alloc(20 * 2 ** 20 + 1, "a"));
    expect((await add({ uploads: tooLarge })).text).toContain("Alder.html was not added.The file is larger than 20 MB");
  });
});

test("the owner hears at once what would be set aside, reads why, and releases it", async () => {
  const { world, desk, add } = await atDesk("local");
  const added = await add({ title: "Alder", note: `CONFIDENTIAL\n\n${withoutHeading("Alder")}` });
  expect(added.text).toMatch(/Alder.md was added. A run will set it aside.*confidential/i);
  await world.run();
  const reason = await (await desk.go("set-aside")).follow("Alder");
  expect(reason.text).toMatch(/Why it was set aside.*CONFIDENTIAL/);
  expect((await reason.press("Release it")).text).toContain("It is released, and next in line.");
  expect((await reason.press("Release it")).heading).toBe("Queue");
  expect(await world.run()).toBe("[posted] alder");
});

test("a second tap on Release overrules nothing that the first brought to light", async () => {
  const { world, desk } = await atDesk("local");
  await world.platform.files.put("set-aside/Alder.md", `CONFIDENTIAL\n\n${note("Alder")}`);
  const page = await (await desk.go("set-aside")).follow("Alder");
  expect(page.text).toContain("No reason is on record");
  await page.press("Release it");
  const again = await page.press("Release it");
  expect([again.statusCode, await world.keys("inbox/")]).toEqual([409, []]);
  await again.press("Release it");
  expect(await world.keys("inbox/")).toEqual(["Alder.md"]);
});

test("a source from a private folder keeps its mark, wherever the desk moves it", async () => {
  const { world, visitor, desk, source } = await atDesk("local");
  await world.drop("Private/Alder.md");
  const { id } = (await source("Alder")).fields("Set it aside");
  await visitor.open(`${desk.url}to-front`, { id });
  await (await source("Alder")).press("Set it aside");
  const { files } = world.platform;
  await files.move("set-aside/Alder.md", "inbox/Alder.md", (await files.stat("set-aside/Alder.md")).version);
  expect(await world.run()).toBe("[skipped] unusable source");
});

test("a Markdown file finds its pictures among the upload, and what cannot be used is named", async () => {
  const { world, add } = await atDesk("local");
  const text = `${note("Alder")}\n![Hive](photos/Hive.JPG)\n\n![](lost.png)\n\n![](../../rules.png)\n`;
  const files = [new File([text], "Alder.md"), new File([await photo("red")], "hive.jpg")];
  expect((await add({ files })).text).toMatch(/Alder.md was added.*not among your files: \d/);
  expect((await world.keys("inbox/")).map((key) => key.replace(/^.*?\//, ""))).toEqual(["Alder.md", "photos/Hive.JPG"]);

  const lone = new File([await photo("red")], "lone.jpg");
  expect((await add({ files: [lone], title: "Kept" })).text).toContain("A photo needs a note");
  expect((await add({})).text).toContain("Type a note, or choose a file.");
  const mixed = await add({ files: [lone, new File([note("Birch")], "Birch.txt")] });
  expect(mixed.text).toMatch(/lone.jpg was not added.*The rest was added/);
  expect(await world.keys("inbox/")).toHaveLength(3);
});

test("a title hides no mark of a pasted note, and a day in it, in any digits, stays out of the article", async () => {
  const { world, add } = await atDesk("local");
  const marked = await add({ title: "Thoughts", note: `---\nprivate: true\n---\n${withoutHeading("Alder")}` });
  expect(marked.text).toContain("A run will set it aside");
  const dated = await add({ title: "۲۰۲۷-۰۳-۰۵ Birch", note: withoutHeading("Birch") });
  expect(dated.text).toContain("2027-03-05 Birch.md was added. Planned for Fri, March 5");
  expect(await world.text("inbox/2027-03-05 Birch.md")).toMatch(/^# Birch\n/);
});

test("a photo that cannot be published, or that goes nowhere, is named at once", async () => {
  const { world, add } = await atDesk("local");
  const heic = await add({ note: note("Alder"), files: [new File(["\0\0\0\x18ftypheic"], "IMG_1.HEIC")] });
  expect([heic.text, await world.keys("inbox/")]).toEqual([expect.stringContaining("IMG_1.HEIC is damaged, or"), []]);
  const files = [new File(["Hidden"], ".h.md"), new File([await photo("red")], "stray.jpg")];
  expect((await add({ files })).text).toMatch(/.h.md was not added.*stray.jpg was not added/);
});

test("a photo that was cut off is refused at once, and the note stays in the form", async () => {
  const { world, add } = await atDesk("local");
  const half = (await photo("red")).subarray(0, 20_000);
  const { text } = await add({ note: note("Alder"), files: [new File([half], "hive.jpg")] });
  expect(text).toMatch(/hive.jpg is damaged.*all 4 hives/);
  expect(await world.keys("inbox/")).toEqual([]);
});

test.each([
  ["2027-03-02", "3, until Wed, March 3"],
  ["2027-03-03", "3, until Wed, March 3"],
  ["2027-03-04", "2, until Tue, March 2"],
])("with a source that waits for %s, the days of material are %s", async (day, expected) => {
  const { world, desk } = await atDesk("local", { schedule: { cron: "40 23 * * *" } });
  for (const name of ["Alder.md", "Birch.md"]) await world.drop(name);
  await world.drop(`${day} Cedar.md`, note("Cedar"));
  expect((await desk.reload()).text).toContain(`Days of material${expected}`);
});

test("once an older version is released, the queue gives the newer one no day", async () => {
  const { world, desk } = await atDesk("local");
  await world.drop("Birch.md");
  await world.drop("Alder again.md", note("Alder"));
  await world.drop("Alder.md");
  await world.drop("Cedar.md");
  await world.run();
  const queue = await (await (await desk.go("set-aside")).follow("Alder")).press("Release it");
  expect(queue.text).toMatch(/again.md Planned.*March 2.*Cedar.md Planned.*March 3.*Alder.md A run will set it aside/);
  for (const slug of ["alder", "cedar"]) {
    world.advance();
    expect(await world.run()).toBe(`[posted] ${slug}`);
  }
});

test("a refused brief keeps the note in the form, and stores nothing", async () => {
  const { world, add } = await atDesk("local", { writer: MODEL });
  const page = await add({ note: note("Alder"), brief: "Mention that the password is Tr0ub4dor&3x" });
  expect([page.statusCode, page.fields("Add to the queue").note]).toEqual([422, note("Alder").trim()]);
  expect(await world.keys("inbox/")).toEqual([]);
});

test("names and uploads stay text, and in the inbox", async () => {
  const { world, desk, add, source } = await atDesk("local");
  const markup = "<img src=x onerror=alert(1)>";
  const page = `<h1>Alder</h1><script>alert(2)</script><p>&lt;script&gt; ${withoutHeading("Alder")}</p>`;
  await add({ files: [new File([page], "x/../../posts/page.html"), new File([page], "../rules.md")] });
  await world.drop(`${markup}.md`, note("Birch", markup));
  expect(await world.keys("inbox/")).toEqual([`${markup}.md`, "x-..-..-posts-page.html"]);
  const pages = [await desk.reload(), await desk.go("queue"), await source("page.html"), await source("onerror")];
  pages.push(await pages[3].press("Set it aside"), await desk.go(`posts?q=${encodeURIComponent(`">${markup}`)}`));
  for (const { body, headers } of pages) {
    expect([body.includes("<img"), body.match(/<script/g).length]).toEqual([false, 1]);
    expect(headers["content-security-policy"]).toContain("default-src 'none'");
  }
});

test("a source whose post is being published cannot be set aside", async () => {
  const { world, source } = await atDesk("local");
  await world.drop("Alder.md");
  world.around = (step, call) => (step === "Verify" ? Promise.reject(new Error("No route")) : call());
  await world.run();
  expect((await (await source("Alder")).press("Set it aside")).text).toContain("being published already");
  expect(await world.keys("inbox/")).toEqual(["Alder.md"]);
});

test("the first page tells how things stand, and pauses and resumes", async () => {
  const { world, desk } = await atDesk("local", { writer: MODEL });
  expect([desk.heading, desk.text]).toEqual(["Something needs you", expect.stringContaining("Nothing is waiting")]);
  for (const name of ["Alder.md", "Birch.md", "Cedar.md"]) await world.drop(name);
  const page = await desk.press("Run now");
  expect(page.heading).toBe("All is well");
  expect(page.linkTo("View it on the site")).toBe("http://localhost:4321/posts/alder/");
  expect(page.text).toMatch(
    /NextBirch.mdPlanned for Tue, March 2.*material2, until Wed, March 3.*\$0\.\d\d of \$10\.00/,
  );
  expect(page.text).toMatch(/publish · Fine.*\[posted\] alder.*digest · .*site-check · /);

  expect((await page.press("Pause publishing", { until: "2027-03-01" })).text).toContain("Choose a day after today");
  const paused = await page.press("Pause publishing", { until: "2027-03-09", reason: "Away" });
  expect(paused.text).toContain("paused until Tue, March 9, 2027.Away");
  expect(paused.text).toContain("Birch.mdPlanned for Tue, March 9");
  world.advance();
  expect(await world.run()).toBe("[skipped] paused");
  await paused.press("Resume");

  world.around = (step, call) => (step === "Write" ? Promise.reject(new Error("The model is away.")) : call());
  const failed = await page.press("Run now");
  expect([failed.heading, failed.text]).toEqual([
    "Something needs you",
    expect.stringMatching(/Open incidents.*Run failed.*model is away/),
  ]);
  world.around = (_step, call) => call();
  expect((await failed.press("Run now")).text).toContain("[posted] birch");
  world.advance(3 * DAY);
  expect((await page.reload()).text).toContain("Missed start");
});
