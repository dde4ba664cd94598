// Makes the sites that are compared, and builds them.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { succeed } from "./measure.mjs";

export const project = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
export const cli = [process.execPath, project("dist/cli/main.js")];

export const generatePosts = (count, dir, seed = 1) =>
  succeed(process.execPath, project("bench/corpus.mjs"), String(count), dir, String(seed));

export function setSearch({ ours }, search) {
  const site = { title: "Field Notes", url: "https://notes.example.com", search };
  const settings = { site, writer: { model: "verbatim" }, review: "never", verify: { publicUrl: false } };
  fs.writeFileSync(join(ours, "dawnpost.yaml"), JSON.stringify(settings));
}

/** The same posts as a dawnpost site in `dir`, which searches only titles, and as a Hugo site beside it. */
export function makeSites(dir, count, writePosts) {
  const sites = { ours: dir, hugo: `${dir}-hugo`, count };
  writePosts(count, join(dir, "posts"));
  setSearch(sites, "titles");
  fs.cpSync(project("bench/hugo-site"), sites.hugo, { recursive: true });
  fs.cpSync(join(dir, "posts"), join(sites.hugo, "content/posts"), { recursive: true });
  return sites;
}

function fromNothing(dir, count, ...command) {
  // Old output is moved, since a file system that has just deleted many files is slow to make new ones.
  const retired = fs.mkdtempSync(`${dir}-old-`);
  for (const name of ["public", ".dawnpost", "resources"]) {
    if (fs.existsSync(join(dir, name))) fs.renameSync(join(dir, name), join(retired, name));
  }
  execFileSync("sync");
  const result = succeed(...command);
  if (fs.readdirSync(join(dir, "public/posts")).length !== count) throw new Error(`${dir} lacks posts.`);
  return result;
}

export const ourBuild = ({ ours, count }) => fromNothing(ours, count, ...cli, "build", "--dir", ours);
export const hugoBuild = ({ hugo, count }) => fromNothing(hugo, count, "hugo", "--source", hugo, "--quiet");

export function hugoAndPagefind(sites) {
  const built = hugoBuild(sites);
  const indexed = succeed("pagefind", "--site", join(sites.hugo, "public"), "--glob", "posts/**/*.html", "--silent");
  return { seconds: built.seconds + indexed.seconds };
}
