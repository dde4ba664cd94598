import { readdirSync, readFileSync } from "node:fs";
import { pictureLibraryNotice } from "./picture-library.mjs";

const INTRODUCTION = `The files in this folder hold code from the libraries below, each under its own licence.
unpdf in turn holds PDF.js, copyright Mozilla Foundation, under the Apache License 2.0, whose text is also below.`;

/** The licence and notice files of every package that has code in the bundles, given esbuild's metafiles. */
export function noticesFor(metafiles) {
  const folders = metafiles
    .flatMap(({ outputs }) => Object.values(outputs))
    .flatMap(({ inputs }) => Object.keys(inputs).filter((path) => inputs[path].bytesInOutput > 0))
    .flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  const packagesByText = new Map();
  for (const folder of [...new Set(folders)].sort()) {
    const read = (file) => readFileSync(`${folder}/${file}`, "utf8").trim();
    const { name, version, license, author } = JSON.parse(read("package.json"));
    const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
    if (files.length === 0 && !license) throw new Error(`${name} names no licence, so it cannot be bundled.`);
    const by = author ? ` It is by ${author.name ?? author}.` : "";
    const text =
      files.map(read).join("\n\n") || `The package names the licence ${license}, and holds no copy of it.${by}`;
    packagesByText.set(text, [...(packagesByText.get(text) ?? []), `${name} ${version}`]);
  }
  const sections = [...packagesByText].map(([text, packages]) => `${packages.join("\n")}\n\n${text}`);
  return `${[INTRODUCTION, ...sections, pictureLibraryNotice()].join(`\n\n${"=".repeat(80)}\n\n`)}\n`;
}
