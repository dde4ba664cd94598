// Where a post lived on the blog that it came from.

import type { Fields } from "./fields.js";
import { dayAsWritten } from "./moment.js";
import { type Post, parseFileName, publicationFieldIn } from "./post.js";

const PLACEHOLDER = /:([a-z_]+)/g;

/** As Hugo makes an address from a title. */
const urlized = (text: string) =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\p{M}\s._+~-]/gu, "")
    .trim()
    .replace(/\s+/g, "-");

/** Hugo writes its addresses in lower case, and Jekyll as they were typed. */
const inBothCases = (text: string) => [text.replace(/\s+/g, "-"), urlized(text)];

/** Generators differ in what a placeholder stands for, so one pattern can give several addresses. */
function filledIn(pattern: string, key: string, fields: Fields, post: Post): string[] {
  const fileName = parseFileName(key);
  const slug = fields.text("slug");
  // Hugo goes by the date as it is written, and Jekyll by the site's zone.
  const dates = new Set([dayAsWritten(fields.text(publicationFieldIn(fields) ?? "")) ?? post.date, post.date]);
  const names = new Set(inBothCases(slug || fileName.name));
  if (!slug && pattern.includes(":title")) names.add(urlized(post.title));

  return [...dates].flatMap((date) =>
    [...names].map((name) => {
      const [year, month, day] = date.split("-");
      const categories = [...fields.list("category"), ...fields.list("categories")].map(urlized).join("/");
      const values: Record<string, string | undefined> = { year, month, day, categories, slug: name, title: name };
      values.filename = urlized(fileName.whole);
      return pattern.replace(PLACEHOLDER, (typed, placeholder) => values[placeholder] ?? typed).replace(/\/{2,}/g, "/");
    }),
  );
}

/** Other programs give these names other meanings, so a value that is no text is ignored. */
const textsIn = (fields: Fields, name: string) =>
  [fields.raw(name)].flat().flatMap((value) => (typeof value === "string" && value.trim() ? value.trim() : []));

const FULL_ADDRESS = /^[a-z]+:\/\//i;
const fromRoot = (address: string) => (FULL_ADDRESS.test(address) || address.startsWith("/") ? address : `/${address}`);

/** The addresses that a post's or a page's own fields give. */
export function statedAddresses(key: string, fields: Fields): string[] {
  const stated = ["url", "permalink", "redirect_from"].flatMap((name) => textsIn(fields, name)).map(fromRoot);
  // In Hugo an alias with no leading slash is beside its page. In Obsidian, one with spaces is another title.
  const aliases = textsIn(fields, "aliases").filter((alias) => alias.includes("/") || /^[\w.-]+$/.test(alias));
  const folder = key.startsWith("posts/") ? "/posts/" : "/";
  return [...stated, ...aliases.map((alias) => (fromRoot(alias) === alias ? alias : folder + alias))];
}

/** Each starts with `/`, or is a full address. `pattern` is the whole blog's. */
export function oldAddressesOf(key: string, fields: Fields, post: Post, pattern?: string): string[] {
  const patterns = [...statedAddresses(key, fields), ...(pattern ? [pattern] : [])];
  const hasPlaceholder = (address: string) => address.startsWith("/") && address.includes(":");
  return [...new Set(patterns.flatMap((each) => (hasPlaceholder(each) ? filledIn(each, key, fields, post) : each)))];
}
