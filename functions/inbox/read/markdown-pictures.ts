// Finds the pictures of a Markdown text, and puts a numbered place where each one stands.
import { posix } from "node:path";
import { unescape as percentDecoded } from "node:querystring";
import { createMarkdownExit } from "markdown-exit/core";
import { anyOf } from "../../platform/patterns.js";
import { oneLine } from "../../platform/text.js";
import { IN_ANY_FOLDER, isPictureFile } from "../picture-files.js";
import { type FoundPicture, type Illustrated, placeOfPicture } from "./found-picture.js";
import { rewriteOutsideCode } from "./markdown-code.js";
import { NOTE_ADDRESS } from "./markdown-notes.js";

/** It may hold one level of brackets, and be wrapped. */
const DESCRIPTION = String.raw`(?:\\.|[^[\]\\\n]|\n(?!\n)|\[[^[\]\n]{0,200}\]){0,1000}`;
/** What is between the round brackets: an address, and perhaps a title. */
const TARGET = String.raw`\s{0,9}(?:<[^<>\n]{1,2000}>)?(?:\\.|[^()\\\n<]|\n(?!\n)|\([^()\n]{0,200}\)){0,2000}`;

const PICTURE = anyOf(
  {
    // ![[photo.png|300]]
    embed: /(?<!\\)!\[\[(?<embed>[^[\]\n]{1,1000})\]\](?!\()/,
    // ![A pear](photos/pear.jpg "In May"), ![A pear][pear] or ![pear]
    markdown: new RegExp(
      String.raw`(?<!\\)!\[(?<words>${DESCRIPTION})\](?:\((?<target>${TARGET})\)|\[(?<label>[^[\]\n]{0,200})\])?`,
    ),
    // <img src="pear.jpg">, unless it is the icon of one of Notion's boxes
    html: /<img(?<!(?:\\|<aside>\s{0,20})<img)(?<attributes>\s(?:[^<>"']|"[^"<]{0,2000}"|'[^'<]{0,2000}'){1,2000})>/,
  },
  "gi",
);
/** [pear]: photos/pear.jpg */
const DEFINITION = /^ {0,3}\[([^[\]\n]{1,200})\]:[ \t]*(?:\n[ \t]+)?(\S.{0,2000})$\n?/gm;
const TITLE = /\s(?:"[^"]*"|'[^']*'|\([^()]*\)|=\d*x\d*)$/;
const ATTRIBUTE = /\s([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+))/g;
/** 300 or 300x200, after a bar. */
const SIZE = /^\s*\d+(x\d+)?\s*$/;
/** In a table the bar is escaped. */
const BAR = /\\?\|/;

/** One letter before the colon is a Windows drive. A typed picture:0 must not pass for one of our places. */
const REMOTE = /^(?:\/\/|(?!file:|picture:)[a-z][a-z\d+.-]+:)/i;
/** /images/pear.jpg is a picture that the site has already. /Users/ann/pear.jpg is one on the owner's disk. */
const ON_THE_SITE = /^\/(?!(?:Users|home|Volumes|mnt|tmp|var|private|storage)\/)/;
const PICTURE_DATA = /^data:image\/[^,]*?(;base64)?,(.*)/is;
/** A picture that leads to a larger copy, which is not published. */
const LINK_TO_FILE = /\[(!\[\]\(picture:\d+\))\]\((?!https?:)[^()\n]{0,2000}\)/g;

const { unescapeAll } = createMarkdownExit().utils;

const labelOf = (typed: string) => typed.trim().replace(/\s+/g, " ").toLowerCase();
const tidyPath = (path: string) => posix.normalize(path.replaceAll("\\", "/"));

function addressIn(target: string): string {
  const trimmed = target.trim();
  return /^<([^<>]*)>/.exec(trimmed)?.[1] ?? trimmed.replace(TITLE, "").trim();
}

/** Undefined for what is no picture of the source's own. */
function contentAt(address: string): FoundPicture["content"] | undefined {
  const [, isBase64, data] = PICTURE_DATA.exec(address) ?? [];
  if (data !== undefined) return { bytes: Buffer.from(percentDecoded(data), isBase64 ? "base64" : "utf8") };
  if (!address || REMOTE.test(address) || ON_THE_SITE.test(address) || NOTE_ADDRESS.test(address)) return undefined;
  const typed = unescapeAll(address);
  const [withoutQuery = ""] = typed.split(/[?#]/);
  // In "Hive #2.jpg" the sign is part of the name.
  const path = isPictureFile(withoutQuery) ? withoutQuery : typed;
  return { path: tidyPath(percentDecoded(path)) };
}

function embedded(inside: string): FoundPicture | undefined {
  const [target = "", ...options] = inside.split(BAR);
  const [name = ""] = target.split("#");
  const path = tidyPath(name.trim());
  if (!isPictureFile(path)) return undefined;
  const isFromHere = /^[./]/.test(name.trim());
  return { content: { path: isFromHere ? path : IN_ANY_FOLDER + path }, description: options.join("|") };
}

function attributesIn(typed: string): Map<string, string> {
  const pairs = [...typed.matchAll(ATTRIBUTE)].map(([, name = "", ...values]) => [name.toLowerCase(), values.join("")]);
  return new Map(pairs as [string, string][]);
}

function plainDescription(typed: string): string {
  const words = typed.split(BAR).filter((part) => !SIZE.test(part));
  return oneLine(unescapeAll(words.join(" ")), 1000);
}

/** `withData` gives back the data that was taken out of an address to keep the text short. */
export function findPictures(markdown: string, withData: (address: string) => string): Illustrated {
  const pictures: FoundPicture[] = [];
  // One long definition may be used many times.
  const contents = new Map<string, FoundPicture["content"] | undefined>();

  function pictureAt(address: string, description: string): FoundPicture | undefined {
    if (!contents.has(address)) contents.set(address, contentAt(withData(address)));
    const content = contents.get(address);
    return content && { content, description };
  }

  function withPlaces(prose: string, withCode: (prose: string) => string): string {
    const definitions = [...prose.matchAll(DEFINITION)].reverse();
    const targets = new Map(definitions.map(([, label = "", target = ""]) => [labelOf(label), target]));
    const usedLabels = new Set<string>();

    function pictureIn({ embed, attributes, words = "", target, label }: Partial<Record<string, string>>) {
      if (embed) return embedded(embed);
      if (attributes) {
        const values = attributesIn(attributes);
        return pictureAt(values.get("src")?.trim() ?? "", values.get("alt") ?? "");
      }
      if (target !== undefined) return pictureAt(addressIn(target), words);
      const name = labelOf(label || words);
      const picture = pictureAt(addressIn(targets.get(name) ?? ""), words);
      if (picture) usedLabels.add(name);
      return picture;
    }

    const placed = prose.replace(PICTURE, (typed, ...rest) => {
      const picture = pictureIn(rest.at(-1));
      if (!picture) return typed;
      pictures.push({ ...picture, description: plainDescription(withCode(picture.description)) });
      return placeOfPicture(pictures.length - 1);
    });
    return placed
      .replace(DEFINITION, (line, label: string) => (usedLabels.has(labelOf(label)) ? "" : line))
      .replace(LINK_TO_FILE, "$1");
  }

  return { text: rewriteOutsideCode(markdown, withPlaces, () => undefined), pictures };
}
