/** Runs on the search page. Each `search/N.json` holds rows of [slug, date, title, description, ...tags]. */
export const SEARCH_SCRIPT = String.raw`const form = document.querySelector("form.search");
const { base, shards, found, failed } = form.dataset;
const [status, results] = ["status", "results"].map((id) => document.getElementById(id));
const locales = [document.documentElement.lang, "en"];
const dates = new Intl.DateTimeFormat(locales, { dateStyle: "long", timeZone: "UTC" });

// Case, accents, joiners and the Arabic forms of Persian letters make no difference.
const fold = (text) =>
  text.normalize("NFKD").toLowerCase().replace(/[\p{M}\u200c]/gu, "")
    .replaceAll("ß", "ss").replaceAll("\u064a", "\u06cc").replaceAll("\u0643", "\u06a9");

async function load() {
  const parts = await Promise.all(
    Array.from({ length: shards }, async (_, index) => (await fetch(base + "search/" + (index + 1) + ".json")).json()),
  );
  return parts.flat().reverse().map(([slug, date, title, description, ...tags]) => ({
    slug, date, title, description, name: fold(title), all: fold([title, description, ...tags].join(" ")),
  }));
}

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

const card = ({ slug, date, title, description }) =>
  element("li", {},
    element("time", { dateTime: date }, dates.format(Date.parse(date))),
    element("div", {},
      element("h2", {}, element("a", { href: base + "posts/" + encodeURIComponent(slug) + "/" }, title)),
      element("p", {}, description)));

let loading;
async function search() {
  const posts = await (loading ??= load()).catch(() => (loading = undefined));
  if (!posts) return void (status.textContent = failed);
  const terms = fold(form.q.value).split(/\s+/).filter(Boolean);
  const holds = (text) => terms.every((term) => text.includes(term));
  const hits = terms.length ? posts.filter((post) => holds(post.all)) : [];
  hits.sort((a, b) => holds(b.name) - holds(a.name));
  status.textContent = terms.length ? found.replace("#", hits.length.toLocaleString(locales)) : "";
  results.replaceChildren(...hits.slice(0, 100).map(card));
}

form.q.addEventListener("input", search);
form.q.value = new URLSearchParams(location.search).get("q") ?? "";
if (form.q.value) search();
`;
