import * as v from "valibot";
import { anyOf } from "../platform/patterns.js";
import type { Fields } from "./fields.js";

/** Switches. Any value but true or false is an error. */
const PRIVATE_IF_TRUE = ["draft", "private", "confidential"];
const PRIVATE_IF_FALSE = ["publish", "published"];

/** Other programs give these fields other meanings, so any other value is ignored. */
const PRIVATE_IF_MATCHING = [
  { names: ["internal", "privat", "vertraulich"], value: /^(true|yes|ja)$/i },
  { names: ["visibility", "status"], value: /^(private|confidential)$/i },
  // As in posts that were exported from WordPress.
  { names: ["status"], value: /^(draft|auto-draft|pending|trash)$/i },
  { names: ["headless", "isdraft"], value: /^true$/i },
  { names: ["public"], value: /^(false|no)$/i },
];

/** Matches posts/private/plan.md, but not posts/private/index.md, which is a post with the slug "private". */
const IN_PRIVATE_FOLDER = /^(?:posts|pages)\/(?:.*\/)?_?(?:private|confidential)\/(?!index\.\w+$)/i;

/** Jekyll and Astro pass over a file whose name starts with an underscore. */
const UNDERSCORED = /^(?:posts|pages)\/(?:.*\/)?_[^/]*$/;

/** Hugo's way to keep a page off the site. */
const NeverRendered = v.object({ render: v.union([v.picklist(["never", "false"]), v.literal(false)]) });

/** To Jekyll `published` is a switch, and to some of Astro's themes the post's date. */
export const isPublishedADate = (fields: Fields): boolean => /\d{4}/.test(fields.text("published"));

/** True if a file's front matter or its folder says that it must not be published. */
export function isKeptPrivate(key: string, fields: Fields): boolean {
  if (PRIVATE_IF_TRUE.some((name) => fields.flag(name) === true)) return true;
  const switches = isPublishedADate(fields)
    ? PRIVATE_IF_FALSE.filter((name) => name !== "published")
    : PRIVATE_IF_FALSE;
  if (switches.some((name) => fields.flag(name) === false)) return true;
  for (const { names, value } of PRIVATE_IF_MATCHING) {
    if (names.some((name) => value.test(String(fields.raw(name))))) return true;
  }
  if (["build", "_build"].some((name) => v.is(NeverRendered, fields.raw(name)))) return true;
  // It was behind a password, which a static site cannot ask for.
  if (fields.raw("password") !== undefined) return true;
  return IN_PRIVATE_FOLDER.test(key) || UNDERSCORED.test(key);
}

/** A line such as `draft: ture` or `publish = false`. */
const PRIVATE_LINE = anyOf(
  [
    new RegExp(
      `^\\W*(${[...PRIVATE_IF_TRUE, "internal", "privat", "vertraulich"].join("|")})["']? *[:=] *(?!["' ]*(false|no|off))`,
    ),
    new RegExp(`^\\W*(${[...PRIVATE_IF_FALSE, "public"].join("|")})["']? *[:=] *(?!["' ]*(true|yes|on|\\d))`),
    /^\W*(visibility|status)["']? *[:=]\W*(private|confidential)/,
  ],
  "im",
);

/** For a file that cannot be parsed: whether its owner may have been trying to take it down. */
export const looksPrivate = (text: string): boolean => PRIVATE_LINE.test(text);
