import { expect, test } from "vitest";
import { admit } from "../../functions/actions/admit.js";
import { sha256 } from "../../functions/platform/text.js";
import { markUsed } from "../../functions/records/evidence.js";
import { startWorld } from "../support/world.js";
import { docx, mail, p, pdf, put, read, run, textOf } from "./documents.js";

/** A mail with attachments, each a name, its content and perhaps its type. */
function carrying(files, words = "See attached.") {
  const parts = files.map(
    ([name, content, type = "application/octet-stream"]) =>
      `--b\r\nContent-Type: ${type}\r\nContent-Disposition: attachment; filename="${name}"\r\nContent-Transfer-Encoding: base64\r\n\r\n${Buffer.from(content).toString("base64")}\r\n`,
  );
  const body = `--b\r\nContent-Type: text/plain; charset=utf-8\r\n\r\n${words}\r\n${parts.join("")}--b--`;
  return mail(body, "Content-Type: multipart/mixed; boundary=b");
}

const nested = (levels) =>
  levels === 1 ? carrying([["a.txt", "Pears"]]) : carrying([["Plan v1.2", nested(levels - 1), "message/rfc822"]]);
const admitted = (world, file, overruled) =>
  admit(world.platform, { path: "a.eml", bytes: Buffer.from(file), overruled });

test("a short mail is followed by its documents, without their names, pictures or business cards", async () => {
  const files = [
    ["Acme.docx", docx(p(run("Pears") + run("no", "<w:vanish/>")))],
    ["logo.png", "no"],
    ["Ann.vcf", "BEGIN:VCARD", "text/vcard"],
    ["ATT00001.htm", "<html><body></body></html>"],
    ["b.pdf", pdf([put("Plums", 50, 500)])],
  ];
  expect(await textOf("a.eml", carrying(files))).toBe("# Harvest\n\nSee attached.\n\n---\n\nPears\n\n---\n\nPlums");
});

test("a long mail's attachments are not read, but a legal disclaimer does not make it long", async () => {
  const disclaimer = `This e-mail is confidential and only for the intended recipient. ${"Unauthorised use is prohibited. ".repeat(15)}`;
  expect(await textOf("a.eml", carrying([["a.txt", "Wages"]], "pear ".repeat(60)))).toMatch(/pear$/);
  expect(await textOf("a.eml", carrying([["a.txt", "Plums"]], `See attached.\r\n\r\n${disclaimer}`))).toMatch(/Plums$/);
});

test("attached mails are read three levels deep", async () => {
  expect(await textOf("a.eml", nested(3))).toMatch(/Pears$/);
  await expect(read("a.eml", nested(4))).rejects.toThrow(/3 levels deep/);
});

test("the reason says which document cannot be read and why, without its name", async () => {
  const file = carrying([
    ["a.txt", "Pears"],
    ["Acme.pdf", pdf([put("Cover", 50, 500), "", ""])],
  ]);
  const { message } = await read("a.eml", file).catch((error) => error);
  expect(message).toMatch(/^Attached document 2 \(\.pdf\) cannot be read.*OCR/);
  expect(message).not.toContain("Acme");
});

test.each([
  ["characters", 2, () => ["a.txt", "pear ".repeat(25_000)], /mail and its attachments hold more than 200,000/],
  ["documents", 21, () => ["a.txt", "Pears"], /more than 20 documents/],
  ["unpacked bytes", 2, () => ["a.docx", docx(p(run("Pears")) + " ".repeat(26 * 2 ** 20))], /document 2.*50 MB/],
])("the limit on %s holds for the mail as a whole", async (_, count, make, reason) => {
  const files = Array(count).fill(make());
  await expect(read("a.eml", carrying(files))).rejects.toThrow(reason);
  expect(await textOf("a.eml", carrying(files.slice(1)))).toMatch(/pear/i);
});

test.each([
  ["name", ["plan (confidential).txt", "Pears"], /its file name/],
  ["header", ["a.docx", docx(p(run("Pears")), { header: `<w:hdr>${p(run("Intern"))}</w:hdr>` })], /a header/],
  ["label", ["a.eml", mail("Pears", "Sensitivity: Company-Confidential")], /label/],
  ["comment", ["a.md", "Pears <!-- do not publish -->"], /a comment/],
  ["front matter", ["a.txt", "---\nprivate: true\n---\n\nPears"], /marked/],
  ["own attachment", ["a.eml", carrying([["roadmap-internal.md", "Pears"]])], /its file name/],
])("a mark in an attachment's %s sets the mail aside until it is overruled", async (_, marked, where) => {
  const world = await startWorld("local");
  const file = carrying([["first.txt", "Plums"], marked]);
  const { refusal } = await admitted(world, file);
  expect(refusal.summary).toMatch(/^Attached document [23]: /);
  expect(refusal.summary).toMatch(where);
  expect((await admitted(world, file, refusal.grounds)).kind).toBe("admitted");
});

test("a mark in an attachment's text is reported once, and its draft switch counts", async () => {
  const world = await startWorld("local");
  expect((await admitted(world, carrying([["a.txt", "CONFIDENTIAL"]]))).refusal.details).toHaveLength(1);
  const { content } = await admitted(world, carrying([["a.md", "---\ndraft: true\n---\nPears"]]));
  expect(content.marked_draft).toBe(true);
});

test("a document that has become a post is not published again from a mail", async () => {
  const world = await startWorld("local");
  await markUsed(world.platform.files, sha256("Pears"), "pears");
  const { refusal } = await admitted(world, carrying([["a.txt", "Pears"]]));
  expect(refusal.summary).toMatch(/document 1 was already used for the post "pears"/);
});
