/// <reference lib="dom" />
// The search page's script. scripts/renderer-fingerprint.mjs bundles it.

import type { SearchCard } from "./format.js";
import { searcherFor } from "./query.js";

const RESULTS_AT_ONCE = 10;
const PAUSE_IN_TYPING_MS = 250;

const byId = (id: string) => document.getElementById(id) as HTMLElement;
const [status, list, more] = [byId("status"), byId("results"), byId("more")];
const field = byId("q") as HTMLInputElement;
const form = field.form as HTMLFormElement;
const { base = "/", periods = "", buckets, found = "", failed = "" } = form.dataset;
const locales = [document.documentElement.lang, "en"];
const dates = new Intl.DateTimeFormat(locales, { dateStyle: "long", timeZone: "UTC" });

const newSearcher = () => searcherFor(base, periods.split(" ").filter(Boolean), Number(buckets));
let search = newSearcher();
let latest = 0;

function element(name: string, properties: object, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

function cardElement([slug, date, title, description]: SearchCard): HTMLElement {
  const link = element("a", { href: `${base}posts/${encodeURIComponent(slug)}/` }, title);
  const text = element("div", {}, element("h2", {}, link), element("p", {}, description));
  return element("li", {}, element("time", { dateTime: date }, dates.format(Date.parse(date))), text);
}

/** The address and the history entry hold the query and how far the reader has come, so that Back finds both. */
async function show(count: number, scrollY = 0): Promise<void> {
  const query = field.value;
  const turn = ++latest;
  history.replaceState({ count, scrollY }, "", query ? `?${new URLSearchParams({ q: query })}` : location.pathname);
  try {
    const results = await search(query);
    const cards = await Promise.all(results.slice(0, count).map(({ card }) => card()));
    if (turn !== latest) return;
    status.textContent = query.trim() ? found.replace("#", results.length.toLocaleString(locales)) : "";
    list.replaceChildren(...cards.map(cardElement));
    more.hidden = results.length <= count;
  } catch {
    // What was fetched may be of a file that has been replaced since.
    search = newSearcher();
    if (turn !== latest) return;
    status.textContent = failed;
    list.replaceChildren();
    more.hidden = true;
  }
}

let typing: ReturnType<typeof setTimeout> | undefined;
field.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(() => show(RESULTS_AT_ONCE), PAUSE_IN_TYPING_MS);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  clearTimeout(typing);
  show(RESULTS_AT_ONCE);
});
more.addEventListener("click", async () => {
  const shown = list.children.length;
  await show(shown + RESULTS_AT_ONCE);
  list.children[shown]?.querySelector("a")?.focus();
});
list.addEventListener("click", () => history.replaceState({ ...history.state, scrollY: window.scrollY }, ""));

const { count = RESULTS_AT_ONCE, scrollY = 0 } = history.state ?? {};
field.value = new URLSearchParams(location.search).get("q") ?? "";
if (field.value) show(count, scrollY).then(() => scrollY && window.scrollTo(0, scrollY));
