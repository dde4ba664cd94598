import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { parseSettings } from "../../functions/platform/settings.js";
import { screenArticle } from "../../functions/writing/privacy/screen-article.js";
import { scratch } from "../support/scratch.js";
import { doc, docx, mail, odt, p, pdf, put, run, textOf, xlsx } from "./documents.js";

test("bundled, every lazily loaded library gives the same result and prints nothing", async () => {
  const dir = scratch();
  const files = {
    "a.md":
      '---\ntitle: "A \\"pear\\""\n---\n<!-- no -->ann&#64;harbour.test, DE89 3704 0044 0532 0130 00, 98765 43210',
    "a.txt": Buffer.from("Schöne Birnen", "latin1"),
    "b.md": "> [!tip]\n> ==Ripe== [[Fruit/Pears]]",
    "a.vtt": "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ann>Pears &amp; plums",
    "b.eml": mail("Pears", "Content-Disposition: attachment; filename=a.txt"),
    "a.csv": "a,b\n1,2",
    "a.eml": mail("<p>Pears", "Content-Type: text/html"),
    "a.rtf": "{\\rtf1 Gr\\'fcn}",
    "a.doc": doc([["Pears\r"]]),
    "a.docx": docx(p(run("Pears"))),
    "a.odt": odt("<p>Pears</p>"),
    "a.xlsx": xlsx("<sheetData><row><c><v>1</v></c></row></sheetData>"),
    "a.pdf": pdf([put("Pears", 50, 500)]),
  };
  const settings = parseSettings({ site: { title: "Notes" } });
  const expected = [];
  for (const [name, content] of Object.entries(files)) {
    writeFileSync(join(dir, name), content);
    const text = await textOf(name, content);
    expected.push([text, (await screenArticle(text, settings)).findings]);
  }
  const contents = `
    import { readFileSync } from "node:fs";
    import { readSource } from "./functions/inbox/read/index.js";
    import { screenArticle } from "./functions/writing/privacy/screen-article.js";
    const results = [];
    for (const name of process.argv.slice(2)) {
      const { text } = await readSource(name, readFileSync(name));
      results.push([text, (await screenArticle(text, ${JSON.stringify(settings)})).findings]);
    }
    console.log(JSON.stringify(results));`;
  await build({
    stdin: { contents, resolveDir: process.cwd() },
    ...{ bundle: true, minify: true, splitting: true, format: "esm", platform: "node", mainFields: ["module", "main"] },
    banner: { js: 'import { createRequire as r_ } from "node:module"; const require = r_(import.meta.url);' },
    outdir: dir,
    outExtension: { ".js": ".mjs" },
  });
  const output = execFileSync(process.execPath, ["stdin.mjs", ...Object.keys(files)], { cwd: dir, encoding: "utf8" });
  expect(JSON.parse(output)).toEqual(expected);
});
