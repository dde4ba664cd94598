import { WEB_ADDRESS } from "../../content/article.js";
import { type Fact, fact, take } from "./notation.js";

/** What a site generator or feed reader may link although it has no scheme: a host name, or an e-mail address. */
const BARE_ADDRESS =
  /(?<![\p{L}\d_.+@-])(?:[\w.+-]{1,64}@)?(?:[\p{L}\d][\p{L}\d-]{0,62}\.){1,8}(?:[a-z]{2,24}|C[Oo][Mm]|N[Ee][Tt]|O[Rr][Gg]|рф)(?![\p{L}\d])(?:[/?#][\w./?#%&=+~-]*[\w/])?/gu;
const OTHER_SCHEME = /\b(?:[a-z]{2,12}:\/\/|www\.)[^\s<>()]*[\w/]/gi;
const HANDLE = /(?<![\p{L}\d_.@])@[a-z]\w{2,30}/giu;

function linkFact(address: string): Fact[] {
  const [, host = "", path = ""] = /^(?:https?:\/\/)?(?:www\.)?([^/?#]*)(.*)$/is.exec(address) ?? [];
  const site = `link ${host.toLowerCase()}`;
  // A link or an e-mail address also backs the name of its site.
  return [fact(address, [site + path.replace(/\/$/, "")], [site, site.replace(/ .*@/, " ")])];
}

/** Adds the text's links to `facts`, and returns the text without them. */
export const readLinks = (text: string, facts: Fact[]): string =>
  [WEB_ADDRESS, OTHER_SCHEME, BARE_ADDRESS, HANDLE].reduce(
    (rest, pattern) => take(rest, pattern, facts, (_, address) => linkFact(address)),
    text,
  );
