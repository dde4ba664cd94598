import { WEB_ADDRESS } from "../../content/article.js";
import { extract, type Fact, factWithReadings, KEY } from "./facts.js";

/** ftp://example.com/a, www.example.com */
const OTHER_ADDRESS = /\b(?:[a-z]{2,12}:\/\/|www\.)[^\s<>()]*[\w/]/gi;

/** example.com/shop, ann@example.com. These have no scheme, but a site generator or feed reader may still link them. */
const BARE_ADDRESS = new RegExp(
  [
    "(?<![\\p{L}\\d_.+@-])",
    "(?:[\\w.+-]{1,64}@)?", // ann@
    "(?:[\\p{L}\\d][\\p{L}\\d-]{0,62}\\.){1,8}", // example.
    // Few endings count with a capital, which more often starts a sentence after a missing space.
    "(?:[a-z]{2,24}|C[Oo][Mm]|N[Ee][Tt]|O[Rr][Gg]|рф)(?![\\p{L}\\d])", // com
    "(?:[/?#][\\w./?#%&=+~-]*[\\w/])?", // /shop
  ].join(""),
  "gu",
);

/** A name on a social network: "@acme_farm". */
const HANDLE = /(?<![\p{L}\d_.@])@[a-z]\w{2,30}/giu;

const HOST_AND_PATH = /^(?:https?:\/\/)?(?:www\.)?(?<host>[^/?#]*)(?<path>.*)$/is;

/** Two links are the same if they differ only in http or https, "www.", the case of the host, or a final slash. */
function linkFact(address: string): Fact {
  const { host = "", path = "" } = HOST_AND_PATH.exec(address)?.groups ?? {};
  const site = host.toLowerCase();
  const page = site + path.replace(/\/$/, "");
  const domain = site.replace(/^.*@/, "");
  // A link or an e-mail address also backs a mention of its site alone.
  const fact = factWithReadings(address, [KEY.link(page)], [KEY.link(site), KEY.link(domain)]);
  return { ...fact, meanings: [{ kind: "link" }] };
}

/** Adds the text's links to `facts`, and returns the text without them. */
export function extractLinks(text: string, facts: Fact[]): string {
  let rest = text;
  for (const pattern of [WEB_ADDRESS, OTHER_ADDRESS, BARE_ADDRESS, HANDLE]) {
    rest = extract(rest, pattern, facts, (address) => [linkFact(address)]);
  }
  return rest;
}
