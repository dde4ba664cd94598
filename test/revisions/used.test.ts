import { describe, expect, test } from "vitest";
import { admit } from "../../functions/actions/admit.js";
import { copyFiles } from "../../functions/actions/copy-site.js";
import { release } from "../../functions/actions/release.js";
import { originLine } from "../../functions/inbox/origin.js";
import { readSource } from "../../functions/inbox/read/index.js";
import { putRecord } from "../../functions/platform/records.js";
import { sha256 } from "../../functions/platform/text.js";
import { MINUTE } from "../../functions/platform/time.js";
import { markUsed } from "../../functions/records/evidence.js";
import { saveIndexing } from "../../functions/records/indexing.js";
import { publishedParts } from "../../functions/records/published-parts.js";
import { markReshaped, recordUses } from "../../functions/records/used-texts.js";
import { siteWith } from "../owner/support.js";
import { docx, p, run } from "../read/documents.js";
import { HOMES, note, startWorld } from "../support/world.js";
import { edited } from "./pairs.js";

const ID = "0123456789abcdef";
const revised = (title) => edited(note(title), { "4 hives": "5 hives" });
const asPart = (part, text) => `---\n${originLine({ id: ID, part })}\n---\n\n${text}`;
const textOf = async (body) => (await readSource("a.md", Buffer.from(body))).text;

async function refusalOf({ platform }, body, path = "new.md") {
  const admission = await admit(platform, { path, bytes: Buffer.from(body) });
  return admission.kind === "refused" ? admission.refusal : undefined;
}

async function postOf(site, name, body) {
  await site.drop(name, body);
  const line = await site.run();
  site.advance();
  return line;
}

/** What an earlier release left of the sources that it used. */
async function usedBeforeUpgrade({ platform: { files } }, titles) {
  for (const title of titles) {
    await files.put(`done/${title}.md`, note(title));
    await markUsed(files, sha256(await textOf(note(title))), title);
  }
}

describe.each(HOMES)("on %s seams", (home) => {
  test("a revision is set aside with what differs, and a release posts it", async () => {
    const site = await siteWith(home);
    await postOf(site, "a.md", note("Alder"));
    expect(await postOf(site, "b.md", revised("Alder"))).toBe("[skipped] unusable source");
    const reason = await site.text("set-aside/b.md.reason.txt");
    expect(reason).toMatch(/the post "alder"[\s\S]*Was: .*4 hives.*\nNow: .*5 hives/);
    expect(reason).toContain(`dawnpost correct alder --file FILE --note TEXT ${site.platform.flag}`);
    expect(JSON.stringify([site.messages, site.logs, site.history])).not.toContain("hives");

    await release(site.platform, "b.md");
    expect(await site.run()).toBe("[posted] alder-2");
  });

  test("sources that were used before the upgrade are known, whatever else is in done/", async () => {
    const site = await siteWith(home, { "done/a.docx": "PK\x03\x04", "done/b.md": note("Never used") });
    await usedBeforeUpgrade(site, ["alder", "birch"]);
    await site.write({ [`evidence/sources/${sha256(await textOf(note("birch")))}.json`]: "{" });
    await site.drop("a.md", revised("alder"));
    expect(await postOf(site, "b.md", revised("Never used"))).toBe("[posted] never-used");
    expect(await site.text("set-aside/a.md.reason.txt")).toContain('the post "alder"');
  });
});

test("a Word file is known as a revision of a Markdown file, also after a move that loses the ledger", async () => {
  const [site, moved] = [await siteWith("local"), await startWorld("local")];
  await postOf(site, "a.md", note("Alder"));
  await copyFiles(site.platform.files, moved.platform.files, { toS3: false });
  const paragraphs = revised("Alder").slice(2).split("\n\n");
  const file = docx(paragraphs.map((text) => p(run(text))).join(""));
  expect((await refusalOf(moved, file, "a.docx")).summary).toContain('the post "alder"');
});

test("a retracted post is not offered for correction", async () => {
  const site = await siteWith("local");
  await postOf(site, "a.md", note("Alder"));
  await site.retract("alder");
  const refusal = await refusalOf(site, revised("Alder"));
  expect(refusal.summary).toContain("was retracted");
  expect(JSON.stringify(refusal)).not.toContain("dawnpost correct");
});

test("what differs shows no credential and no private detail", async () => {
  const world = await startWorld("local");
  const text = note("Alder", "The password is Tr0ub4dor&3. Write to hive.keeper@posteo.de about it.");
  await recordUses(world.platform.files, [{ slug: "alder", text }]);
  const [differences] = (await refusalOf(world, note("Alder"))).details;
  expect(differences).toContain("Write to •••");
  expect(differences).not.toMatch(/Tr0ub4dor|posteo/);
});

test("a revision is found among many sources from one template", async () => {
  const world = await startWorld("local");
  const titles = Array.from({ length: 300 }, (_, number) => `visit-${number}`);
  await recordUses(
    world.platform.files,
    titles.map((slug) => ({ slug, text: note(slug) })),
  );
  expect((await refusalOf(world, revised("visit-7"))).summary).toContain('"visit-7"');
  expect(await refusalOf(world, note("visit-300"))).toBeUndefined();
});

test("an original that was split is refused until it is released, and its parts are not", async () => {
  const site = await siteWith("local", { "done/a.md": note("Alder") });
  await markReshaped(site.platform.files, await textOf(note("Alder")), { how: "split", into: ["a-1.md", "a-2.md"] });
  expect((await refusalOf(site, revised("Alder"))).details).toContain("That source became: a-1.md, a-2.md");
  expect(await refusalOf(site, asPart(1, note("Alder")))).toBeUndefined();

  await postOf(site, "a.md", note("Alder"));
  expect(await site.text("set-aside/a.md.reason.txt")).toContain("already split into parts");
  await release(site.platform, "a.md");
  expect(await site.run()).toBe("[posted] alder");
});

test("published parts are listed in order, and only a copy of the same part repeats one", async () => {
  const site = await siteWith("local");
  await postOf(site, "c.md", asPart(3, note("Alder")));
  await postOf(site, "a.md", asPart(1, revised("Alder")));
  expect(await publishedParts(site.platform.files, ID, 4)).toEqual(["alder-2", undefined, "alder", undefined]);
  expect((await refusalOf(site, asPart(3, note("Alder", "All is well.")))).summary).toContain('"alder"');
});

test("a source whose draft was removed while it was published is indexed by the next run", async () => {
  const site = await siteWith("local");
  site.around = async (step, call) => {
    if (step === "Consume") await site.takeAway("drafts/");
    return call();
  };
  await postOf(site, "a.md", note("Alder"));
  expect(await postOf(site, "b.md", revised("Alder"))).toBe("[skipped] unusable source");
});

test("a file that today's readers read differently is known by its post's evidence", async () => {
  const site = await siteWith("local", { "done/a.md": note("Alder") });
  const evidence = { slug: "alder", source: { sha256: sha256(note("Alder")) } };
  await putRecord(site.platform.files, "evidence/posts/alder.json", evidence);
  await postOf(site, "b.md", revised("Alder"));
  expect(await site.text("set-aside/b.md.reason.txt")).toContain('the post "alder"');
});

test.each([
  ["in a batch is read again", { reading: ["done/alder.md", "done/birch.md"] }, true],
  ["alone is left out", { reading: ["done/alder.md"], singlyUntil: "done/birch.md" }, false],
])("a file that a run died over %s", async (_, progress, isKnown) => {
  const site = await siteWith("local");
  await usedBeforeUpgrade(site, ["alder", "birch"]);
  await saveIndexing(site.platform, { after: "", ...progress });
  await site.run();
  expect(Boolean(await refusalOf(site, revised("alder")))).toBe(isKnown);
  expect(await refusalOf(site, revised("birch"))).toBeDefined();
});

test("slow indexing leaves time for the day's post, and the next run finishes it", async () => {
  const site = await siteWith("local");
  const titles = Array.from({ length: 20 }, (_, number) => `visit-${number + 10}`);
  await usedBeforeUpgrade(site, titles);
  const { files } = site.platform;
  const put = files.put.bind(files);
  files.put = (key, ...rest) => {
    if (key.endsWith("indexing.json")) site.advance(1.1 * MINUTE);
    return put(key, ...rest);
  };
  expect(await postOf(site, "a.md", note("Alder"))).toBe("[posted] alder");
  expect(await refusalOf(site, revised("visit-29"))).toBeUndefined();
  expect(await postOf(site, "b.md", revised("visit-29"))).toBe("[skipped] unusable source");
});
