// Compares whole dawnpost processes with Hugo, Pagefind and an empty Node start. See docs/speed.md.
// Usage: npm run build && npm run bench [-- ROUNDS [FOLDER_OF_A_HUGO_BLOGS_POSTS]]
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { deskTimes } from "./desk.mjs";
import { alternate, measure, succeed } from "./measure.mjs";
import { mixBlog } from "./mix-blog.mjs";
import { repeatBlog } from "./repeat-blog.mjs";
import { searchDownloads } from "./search.mjs";
import { cli, generatePosts, hugoAndPagefind, hugoBuild, makeSites, ourBuild, project, setSearch } from "./sites.mjs";
import { trueAsJob } from "./true-job.mjs";

const QUERIES = ["phishing", "certificate authority", "Let's Encrypt", "how to revoke a certificate"];

const rounds = Number(process.argv[2] ?? 5);
const blog = process.argv[3];
const node = process.execPath;
const work = fs.mkdtempSync(join(tmpdir(), "dawnpost-bench-"));
process.on("exit", () => fs.rmSync(work, { recursive: true, force: true }));
// Ctrl-C then ends only the command being measured, and its failure leads to the clean-up.
process.on("SIGINT", () => {});

function row(name, ours, theirs, ratio, target) {
  if (target !== undefined && ratio > target) process.exitCode = 1;
  const verdict = target === undefined ? "none" : `${target} ${ratio > target ? "**missed**" : "met"}`;
  console.log(`| ${name} | ${ours} | ${theirs} | ${theirs ? ratio.toFixed(2) : ""} | ${verdict} |`);
}
const ms = ({ seconds }) => `${Math.round(seconds * 1000)} ms`;
const mib = ({ memory }) => `${Math.round(memory)} MiB`;
const timeRow = (name, ours, theirs, target) => row(name, ms(ours), ms(theirs), ours.seconds / theirs.seconds, target);

const writePosts = blog ? (count, dir) => repeatBlog(blog, count, dir) : generatePosts;
const sites = (name, count, write = writePosts) => makeSites(join(work, name), count, write);
const builds = (site, times) =>
  alternate(
    times,
    () => ourBuild(site),
    () => hugoBuild(site),
  );

function sourceText(seed) {
  generatePosts(1, join(work, "source"), seed);
  const text = fs.readFileSync(join(work, "source/2026-11-30-note-0.md"), "utf8");
  return text.replace(/^---\ntitle: "(.*?)".*?\n---\n/s, "# $1\n");
}

/** Posts one source a day after the corpus's last post. Gives the medians, and the most files that a run wrote. */
function dailyRuns(site) {
  const dir = site.ours;
  const stamps = () =>
    fs
      .readdirSync(join(dir, "public"), { recursive: true })
      .map((name) => [name, fs.statSync(join(dir, "public", name))])
      .flatMap(([name, stat]) => (stat.isFile() ? `${name} ${stat.ino} ${stat.mtimeMs}` : []));
  let most = 0;
  fs.mkdirSync(join(dir, "inbox"), { recursive: true });
  const run = (round) => {
    fs.writeFileSync(join(dir, `inbox/${round}.md`), sourceText(round + 2));
    // A run waits for a file that was written in the last seconds. A morning's source is older.
    const anHourAgo = new Date(Date.now() - 3_600_000);
    fs.utimesSync(join(dir, `inbox/${round}.md`), anHourAgo, anHourAgo);
    const before = new Set(stamps());
    execFileSync("sync");
    const date = new Date(Date.UTC(2026, 11, round + 1)).toISOString().slice(0, 10);
    const result = succeed(...cli, "run", "--dir", dir, "--date", date);
    if (!result.stdout.startsWith("[posted]")) throw new Error(`The run said: ${result.stdout}`);
    most = Math.max(most, stamps().filter((stamp) => !before.has(stamp)).length);
    return result;
  };
  const [medians] = alternate(rounds, run);
  return { medians, most };
}

const versionOf = (...command) => /\d[\d.]+/.exec(succeed(...command).stdout);
const peers = `Hugo ${versionOf("hugo", "version")}, Pagefind ${versionOf("pagefind", "--version")}`;
console.log(`${cpus().length} x ${cpus()[0].model}, Node ${process.version}, ${peers}\n`);
console.log("| Work | dawnpost | Compared with | Ratio | Target, at most |\n| --- | --- | --- | --- | --- |");

const large = sites("large", 10_000);
const [ours, hugo] = builds(large, rounds);
timeRow("Build of 10,000 posts, against Hugo", ours, hugo, 0.5);
row("Its peak memory", mib(ours), mib(hugo), ours.memory / hugo.memory, 0.5);
timeRow("Build of 1,000 posts", ...builds(sites("small", 1000), 2 * rounds + 1), 0.8);
if (blog) timeRow("Build of 10,000 generated posts", ...builds(sites("generated", 10_000, generatePosts), rounds), 0.5);

setSearch(large, "text");
const [withSearch, withPagefind] = alternate(
  rounds,
  () => ourBuild(large),
  () => hugoAndPagefind(large),
);
timeRow("Build of 10,000 posts with full-text search, against Hugo plus Pagefind", withSearch, withPagefind, 0.5);
const { medians, most } = dailyRuns(large);
timeRow("Daily run on that site, against the same", medians, withPagefind, 0.07);
row("Files that it writes in `public/`", most, "", most, 20);

if (blog) {
  const mixed = sites("mixed", 10_000, (count, dir) => mixBlog(blog, count, dir));
  setSearch(mixed, "text");
  ourBuild(mixed);
  for (const { query, bytes, requests } of await searchDownloads(cli, mixed.ours, QUERIES)) {
    const kilobytes = Math.round(bytes / 1000);
    row(`What a search for "${query}" downloads`, `${kilobytes} KB in ${requests} requests`, "", kilobytes, 150);
  }
}

const tiny = sites("tiny", 10);
setSearch(tiny, "text");
ourBuild(tiny);
const pages = await deskTimes(cli, [large.ours, tiny.ours], (index) => sourceText(100 + index));
const ratioOf = ([ours, theirs]) => ours.seconds / theirs.seconds;
const worst = pages.toSorted((a, b) => ratioOf(a.medians) - ratioOf(b.medians)).at(-1);
timeRow(`The worst of ${pages.length} desk pages (${worst.name}) on 10,000 posts, against 10`, ...worst.medians, 3);
timeRow(
  "The first search after a build, which reads the list of posts",
  ...pages.find(({ name }) => name === "search").firsts,
);

const empty = () => succeed(node, "-e", "");
const startRow = (name, start) => timeRow(name, ...alternate(2 * rounds + 1, start, empty), 4);
startRow("`--help`, against an empty Node start", () => succeed(...cli, "--help"));
startRow("`status`", () => {
  // It exits 1 when it has something to report, as on a site that no timer runs.
  const result = measure(...cli, "status", "--dir", large.ours);
  if (result.status > 1 || !result.stdout) throw new Error(`status failed:\n${result.stderr}`);
  return result;
});
const [job, emptyBesideJob] = alternate(2 * rounds + 1, trueAsJob(cli, join(work, "jobs")), empty);
timeRow("`true` as a job", job, emptyBesideJob, 4);
timeRow("Its CPU time", { seconds: job.cpuSeconds }, { seconds: emptyBesideJob.cpuSeconds });
const lambdas = fs.readdirSync(project("functions/lambda")).map((file) => file.replace(/\.ts$/, ""));
const loading = (name) => () =>
  succeed(node, "--input-type=module", "-e", `import "${pathToFileURL(project(`dist/lambda/${name}.mjs`))}"`);
const [baseline, ...loads] = alternate(rounds, empty, ...lambdas.map(loading));
const slowest = loads.toSorted((a, b) => a.seconds - b.seconds).at(-1);
timeRow(`Loading the slowest of ${lambdas.length} Lambdas (${lambdas[loads.indexOf(slowest)]})`, slowest, baseline, 4);
