import { INVENTED_SENTENCE } from "../support/model-server.js";

export const SECRET = "CONFIDENTIAL";

const below = (files, folder) =>
  [...files].flatMap(([key, { text }]) => (key.startsWith(folder) ? [[key.slice(folder.length), text]] : []));

const isHidden = (key) => /(^|\/)\./.test(key);

const isRecord = ([name]) => !isHidden(name) && !name.startsWith("pictures/");

function* onePostEach({ posts }, content) {
  for (const [name, text] of below(content, "posts/").filter(isRecord)) {
    const [date, slug, title] = [name.slice(0, 10), name.slice(11, -3), /^title: "?(\w+)/m.exec(text)?.[1]];
    if (posts.has(slug) && posts.get(slug).date !== date) yield `${slug} was posted on two dates`;
    posts.set(slug, { date, title, ...posts.get(slug) });
  }
  for (const field of ["date", "title"]) {
    // A post that was abandoned unverified leaves its date free.
    const values = [...posts.values()].filter((post) => !post.abandoned).map((post) => post[field]);
    if (new Set(values).size < values.length) yield `two posts have one ${field}`;
  }
}

function* postedMeansLive({ lines, verified }) {
  for (const line of lines) {
    const [, slug] = /^\[posted\] (.*)/.exec(line) ?? [];
    if (slug && !verified.has(slug)) yield `${line} was logged, but its URL never returned it`;
  }
}

/** Such as book (part 1 of 2).md, or a (2 notes).md. */
const MADE = /\((part \d of \d|\d notes)\)\.md$/;

/** Each passage waits or was used, in its original or else in exactly one file that was made from it. */
function* passagesKeptOnce({ toReshape }, content, settled) {
  // A run that stalled may write a part once more. That very text is known as used, and is set aside.
  const made = new Set([...content].filter(([key]) => MADE.test(key)).map(([, { text }]) => text));
  for (const [name, text] of toReshape) {
    const places = ["inbox", "done", "set-aside"].filter((folder) => content.get(`${folder}/${name}`)?.text === text);
    if (places.length === 0) yield `${name} is lost`;
    if (settled && places.length > 1) yield `${name} is in ${places.join(" and ")}`;
    for (const passage of text.trim().split("\n\n")) {
      const copies = [...made].filter((file) => file.includes(passage)).length;
      const expected = places.includes("done") ? 1 : 0;
      if (copies < expected) yield `a passage of ${name} is in no new file`;
      if (settled && copies > expected) yield `a passage of ${name} is in ${copies} new files`;
      const posts = below(content, "posts/").filter(([, post]) => post.includes(passage));
      if (posts.length > 1) yield `a passage of ${name} was published twice`;
    }
  }
}

function* sourcesKept({ sources, toReshape, unusable, verified }, content, settled) {
  for (const [name, text] of sources) {
    const title = name.slice(0, -3);
    const places = ["inbox", "done", "set-aside"].filter((folder) => content.get(`${folder}/${name}`)?.text === text);
    if (places.length === 0) yield `${name} is lost`;
    // A move on S3 is a copy and then a delete.
    if (places.length > 1 && (settled || !places.includes("inbox"))) yield `${name} is in ${places.join(" and ")}`;
    if (places.includes("done") && !verified.has(title)) yield `${name} is in done/ with no verified post`;
    if (!places.includes("set-aside")) continue;
    if (!unusable.has(title)) yield `${name} was set aside for no fault of its own`;
    if (!content.get(`set-aside/${name}.reason.txt`)?.text.trim()) yield `${name} was set aside with no reason`;
  }
  for (const [name] of ["done/", "set-aside/"].flatMap((folder) => below(content, folder))) {
    const isKnown = [sources, toReshape].some((known) => known.has(name.replace(".reason.txt", "")));
    if (!isHidden(name) && !isKnown && !MADE.test(name)) yield `${name} is a stray copy`;
  }
}

function* workFinished({ paid, saved }, content, settled) {
  for (const [call, count] of saved) if (paid.includes(call, count)) yield `"${call}" was saved, and paid for again`;
  for (const [name, text] of below(content, "drafts/").filter(isRecord)) {
    const { stage, source, article, findings, repaired } = JSON.parse(text);
    if (settled && stage !== "held" && stage !== "decided") yield `drafts/${name} is left unfinished`;
    const results = { write: article, repair: repaired, judge: findings?.length === 0 };
    for (const kind of Object.keys(results).filter((kind) => results[kind])) {
      const call = `${kind} ${source.key.slice(6, -3)}`;
      if (!saved.has(call)) saved.set(call, paid.length);
    }
  }
}

const linksIn = new WeakMap();

/** Follows every link that a reader can reach from the home page, the feed or the sitemap. */
function* linksWork(pages, siteUrl) {
  if (!pages.has("index.html")) return;
  const reached = new Set(["index.html", "feed.xml", "sitemap.xml"].filter((path) => pages.has(path)));
  for (const path of reached) {
    const page = pages.get(path);
    if (!linksIn.has(page)) {
      const links = [...page.text.matchAll(/(?:(?:href|src)="|<loc>|<link>)([^"<#]+)/g)];
      const urls = links.map(([, link]) => new URL(link, siteUrl + path).href).filter((url) => url.startsWith(siteUrl));
      linksIn.set(page, new Set(urls.map((url) => url.replace(/\/$/, "/index.html").slice(siteUrl.length))));
    }
    for (const target of linksIn.get(page)) {
      if (pages.has(target)) reached.add(target);
      else yield `${path} links to the missing ${target}`;
    }
  }
}

function* onlyCheckedIsPublic({ withheld }, pages) {
  const forbidden = [SECRET, INVENTED_SENTENCE, ...[...withheld].map((title) => `posts/${title}/`)];
  for (const [path, { text }] of pages) {
    if (isHidden(path)) continue;
    for (const words of forbidden) if (path.includes(words) || text.includes(words)) yield `${path} shows ${words}`;
    if (path.endsWith(".html") && !text.trimEnd().endsWith("</html>")) yield `${path} is half a page`;
  }
}

function* ownerKnows({ world }, content, settled, owed) {
  const told = world.messages.map(({ subject, body }) => `${subject}\n${body}`).join("\n");
  if (owed && !owed.test(told)) yield `the owner never heard ${owed}`;
  if (!settled) return;
  for (const [name, text] of below(content, "set-aside/")) {
    const byOwner = /You rejected|was retracted/.test(text);
    const source = /^(.*)\.reason\.txt$/.exec(name)?.[1];
    if (source && !byOwner && !told.includes(`${source}: `)) yield `the owner never heard that ${source} was set aside`;
  }
  for (const [, text] of below(content, "drafts/").filter(isRecord)) {
    const { stage, slug } = JSON.parse(text);
    if (stage === "held" && !told.includes(`review approve ${slug} `))
      yield `the owner never heard that ${slug} is held`;
  }
}

/**
 * The promises that the site breaks now, each as "number: what". `settled` is for after a run that was left alone,
 * when nothing may be half done. `owed` matches a message that the owner must have had.
 */
export async function brokenPromises(site, { settled = false, owed = undefined } = {}) {
  const [content, pages] = await Promise.all([site.content.read(), site.public.read()]);
  const { memory } = site;
  const checks = [
    [1, onePostEach(memory, content)],
    [1, (await site.host?.duplicates(settled)) ?? []],
    [2, postedMeansLive(memory)],
    [3, sourcesKept(memory, content, settled)],
    [3, passagesKeptOnce(memory, content, settled)],
    [4, workFinished(memory, content, settled)],
    [4, linksWork(pages, site.url)],
    [5, onlyCheckedIsPublic(memory, pages)],
    [6, ownerKnows(site, content, settled, owed)],
  ] as const;
  return checks.flatMap(([promise, problems]) => [...problems].map((problem) => `${promise}: ${problem}`));
}
