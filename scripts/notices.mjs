import { readdirSync, readFileSync } from "node:fs";
import { pictureLibraryNotice } from "./picture-library.mjs";

const INTRODUCTION = `The files in this folder hold code from the libraries below, each under its own licence.
unpdf in turn holds PDF.js, copyright Mozilla Foundation, under the Apache License 2.0, whose text is also below.`;

const DIVIDER = `\n\n${"=".repeat(80)}\n\n`;

/** The start of a path, up to the innermost package: node_modules/yaml or node_modules/a/node_modules/@scope/b. */
const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(licen[cs]e|notice|copying)/i;

const read = (path) => readFileSync(path, "utf8").trim();

/** The folders of the packages that have code in the bundles, sorted. */
function bundledPackages(metafiles) {
  const folders = new Set();
  const bundles = metafiles.flatMap(({ outputs }) => Object.values(outputs));
  for (const { inputs } of bundles) {
    for (const [path, { bytesInOutput }] of Object.entries(inputs)) {
      const folder = PACKAGE_FOLDER.exec(path)?.[0];
      if (folder && bytesInOutput > 0) folders.add(folder);
    }
  }
  return [...folders].sort();
}

function licenceTextOf(folder, { name, license, author }) {
  const files = readdirSync(folder).filter((file) => LICENCE_FILE.test(file));
  if (files.length === 0 && !license) throw new Error(`${name} names no licence, so it cannot be bundled.`);
  const text = files.map((file) => read(`${folder}/${file}`)).join("\n\n");
  if (text) return text;
  const credit = author ? ` It is by ${author.name ?? author}.` : "";
  return `The package names the licence ${license}, and holds no copy of it.${credit}`;
}

/** The licence and notice files of every package that has code in the bundles, given esbuild's metafiles. */
export function noticesFor(metafiles) {
  // Packages with the same text share a section.
  const packagesByText = new Map();
  for (const folder of bundledPackages(metafiles)) {
    const manifest = JSON.parse(read(`${folder}/package.json`));
    const text = licenceTextOf(folder, manifest);
    const others = packagesByText.get(text) ?? [];
    packagesByText.set(text, [...others, `${manifest.name} ${manifest.version}`]);
  }
  const sections = [...packagesByText].map(([text, packages]) => `${packages.join("\n")}\n\n${text}`);
  return `${[INTRODUCTION, ...sections, pictureLibraryNotice()].join(DIVIDER)}\n`;
}
