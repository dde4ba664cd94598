// What each of the common Hugo shortcodes and Liquid tags becomes.

import { escapeText } from "../../../content/prose/html-text.js";

/** For a link to a post by its file's name, as in post:2026-03-01-frost. */
export const REFERENCE_SCHEME = "post";

/** After HTML, Markdown goes on only past an empty line. */
export const BACK_TO_MARKDOWN = "\n\n";

const YOUTUBE_PLAYER = /^(?:https?:)?\/\/(?:www\.)?youtube(?:-nocookie)?\.com\/embed\/([\w-]+).*/;
const VIMEO_PLAYER = /^(?:https?:)?\/\/player\.vimeo\.com\/video\/(\d+).*/;

/** The page of a video, for the address of its player. */
export const watchAddressOf = (address: string): string =>
  address.replace(YOUTUBE_PLAYER, "https://www.youtube.com/watch?v=$1").replace(VIMEO_PLAYER, "https://vimeo.com/$1");

export interface Arguments {
  named: Record<string, string | undefined>;
  inOrder: string[];
}

/** Turns a line of Markdown into HTML. */
export type RenderInline = (markdown: string) => string;

type Expansion = (given: Arguments, inline: RenderInline) => string;

const attribute = (name: string, value?: string) => (value ? ` ${name}="${escapeText(value)}"` : "");

function figure({ named, inOrder }: Arguments, inline: RenderInline): string {
  const src = named.src ?? named.image_path ?? named.path ?? named.url ?? inOrder.find((word) => /[./]/.test(word));
  const captions = [named.title, named.caption, named.attr].flatMap((text) => (text ? inline(text) : []));
  const picture = `<img${attribute("src", src)}${attribute("alt", named.alt)}${attribute("width", named.width)}>`;
  const linked = named.link ? `<a${attribute("href", named.link)}>${picture}</a>` : picture;
  const caption = captions.length > 0 ? `<figcaption>${captions.join(" ")}</figcaption>` : "";
  return `<figure${attribute("class", named.class)}>${linked}${caption}</figure>${BACK_TO_MARKDOWN}`;
}

function linkTo(addressOf: (id: string, given: Arguments) => string): Expansion {
  return (given) => {
    const id = given.named.id ?? given.named.src ?? given.inOrder[0] ?? "";
    const address = /^https?:/.test(id) ? watchAddressOf(id) : addressOf(id, given);
    return `<a${attribute("href", address)}>${escapeText(given.named.title ?? address)}</a>`;
  };
}

const youtube = linkTo((id) => `https://www.youtube.com/watch?v=${id}`);
const vimeo = linkTo((id) => `https://vimeo.com/${id}`);
const tweet = linkTo((id, { named, inOrder }) => `https://x.com/${named.user ?? "i"}/status/${inOrder.at(-1) ?? id}`);

function video(given: Arguments, inline: RenderInline): string {
  const host = { youtube, vimeo }[given.named.provider ?? ""];
  return (host ?? linkTo(String))(given, inline);
}

function reference({ named, inOrder }: Arguments): string {
  const target = named.path ?? inOrder.join(" ");
  return target.startsWith("#")
    ? target
    : `${REFERENCE_SCHEME}:${target.replace(/[ ()]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`)}`;
}

export const EXPANSIONS = new Map<string, Expansion>(
  Object.entries({
    figure,
    img: figure,
    image: figure,
    ref: reference,
    relref: reference,
    post_url: reference,
    link: reference,
    youtube,
    vimeo,
    video,
    tweet,
    twitter: tweet,
    x: tweet,
    instagram: linkTo((id) => `https://www.instagram.com/p/${id}/`),
    gist: linkTo((_id, { inOrder }) => `https://gist.github.com/${inOrder.slice(0, 2).join("/")}`),
    details: ({ named, inOrder }: Arguments) =>
      `<details><summary>${escapeText(named.summary ?? inOrder[0] ?? "…")}</summary>\n`,
    "/details": () => "\n</details>\n",
    // These two only let through what they hold.
    ...Object.fromEntries(["rawhtml", "/rawhtml", "unsafe", "/unsafe"].map((name) => [name, () => ""])),
  }),
);
