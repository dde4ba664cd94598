import fs from "node:fs";
import { join } from "node:path";
import { median, succeed } from "./measure.mjs";
import { serve } from "./serve.mjs";

const VISITS = 31;

/** Gives a built site a reviewed post, a held draft, a waiting source and one that is set aside. */
function putToWork(cli, dir, sourceText) {
  const settingsFile = join(dir, "dawnpost.yaml");
  fs.writeFileSync(settingsFile, JSON.stringify({ ...JSON.parse(fs.readFileSync(settingsFile)), review: "always" }));
  const dawnpost = (...args) => succeed(...cli, ...args, "--dir", dir).stdout;
  const heldDraft = () => JSON.parse(dawnpost("review", "list", "--json"))[0];
  for (const [index, text] of [sourceText(0), "Too thin.", sourceText(1), sourceText(2)].entries()) {
    fs.writeFileSync(join(dir, `../desk-${index}.md`), text);
    dawnpost("add", join(dir, `../desk-${index}.md`));
  }
  dawnpost("run");
  const decided = heldDraft();
  dawnpost("review", "approve", decided.slug);
  dawnpost("run", "--date", new Date(Date.now() - 86_400_000).toISOString().slice(0, 10));
  return { decided, held: heldDraft(), signIn: dawnpost("desk").trim() };
}

/** Serves the site and signs in. Gives the address of each page, and a function that fetches one. */
async function openDesk(cli, dir, sourceText) {
  const { decided, held, signIn } = putToWork(cli, dir, sourceText);
  const { origin, close } = await serve(cli, dir);
  const body = new URLSearchParams({ link: new URL(signIn).searchParams.get("link"), visit: "benchmark" });
  const { headers } = await fetch(`${origin}/_desk/sign-in`, {
    method: "POST",
    body,
    headers: { origin },
    redirect: "manual",
  });
  const [cookie] = headers.get("set-cookie").split(";");
  async function get(page) {
    const response = await fetch(new URL(page, `${origin}/_desk/`), { headers: { cookie } });
    if (response.status !== 200) throw new Error(`The desk answered ${page} with ${response.status}.`);
    return response.text();
  }
  const linkOn = async (page, pattern) => pattern.exec(await get(page))[0];
  const pages = {
    today: "./",
    add: "add",
    queue: "queue",
    source: await linkOn("queue", /source\?id=\w+/),
    "set aside": "set-aside",
    reason: await linkOn("set-aside", /reason\?id=\w+/),
    posts: "posts",
    search: "posts?q=the+water",
    post: `post?slug=${decided.slug}`,
    correct: `correct?slug=${decided.slug}`,
    review: new URL(held.url).pathname,
    decided: new URL(decided.url).pathname,
  };
  return { pages, get, close };
}

/** Each page's median time on each of the sites, which are asked in turn. */
export async function deskTimes(cli, dirs, sourceText) {
  const desks = [];
  try {
    for (const dir of dirs) desks.push(await openDesk(cli, dir, sourceText));
    const times = [];
    for (const name of Object.keys(desks[0].pages)) {
      const seconds = desks.map(() => []);
      for (let visit = 0; visit < VISITS; visit++) {
        for (const [index, { pages, get }] of desks.entries()) {
          const start = performance.now();
          await get(pages[name]);
          seconds[index].push((performance.now() - start) / 1000);
        }
      }
      times.push({
        name,
        medians: seconds.map((each) => ({ seconds: median(each) })),
        firsts: seconds.map(([first]) => ({ seconds: first })),
      });
    }
    return times;
  } finally {
    for (const desk of desks) desk.close();
  }
}
