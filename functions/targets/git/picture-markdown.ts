// Changes the addresses of a source's pictures between our copy of a post and its file in the repository.

import { imagesIn } from "../../content/markdown.js";
import { pictureAddress, picturesMentionedIn } from "../../content/post-pictures.js";
import { DESCRIPTION } from "./markup.js";
import { addressInFile } from "./picture-places.js";
import type { GitSite } from "./presets.js";

/** The groups are the description, the address, any title, and the end of the line if a caption follows. */
const PICTURE = new RegExp(String.raw`!\[(${DESCRIPTION})\]\(([^\s()]+)( "[^"\n]*")?\)( *(?=\n[ >]*\*[^\s*]))?`, "g");
/** Without it, a theme shows the caption beside a narrow picture. */
const HARD_LINE_BREAK = "  ";

/** The names of the pictures that a body shows, in order and by address. What code holds is no picture. */
function namesByAddress(body: string, addressOf: (name: string) => string): Map<string, string> {
  const mentioned = picturesMentionedIn(body);
  if (mentioned.length === 0) return new Map();
  const shown = new Set(imagesIn(body).map(({ address }) => address));
  return new Map(mentioned.filter((name) => shown.has(addressOf(name))).map((name) => [addressOf(name), name]));
}

/** For a body as our copy has it. */
export const picturesIn = (body: string): string[] => [...namesByAddress(body, pictureAddress).values()];

/** A picture that is not among `available` shows as its description, as on the hosted site. */
export function withPicturesOfSite(body: string, site: GitSite, available: string[]): string {
  const names = namesByAddress(body, pictureAddress);
  return body.replace(PICTURE, (picture, description, address, title = "", beforeCaption) => {
    const name = names.get(address);
    if (!name) return picture;
    const lineEnd = beforeCaption === undefined ? "" : HARD_LINE_BREAK;
    if (!available.includes(name)) return description + lineEnd;
    return `![${description}](${addressInFile(site, name)}${title})${lineEnd}`;
  });
}

export function withPicturesOfCopy(body: string, site: GitSite): string {
  const names = namesByAddress(body, (name) => addressInFile(site, name));
  return body.replace(PICTURE, (picture, description, address, title = "") => {
    const name = names.get(address);
    return name ? `![${description}](${pictureAddress(name)}${title})` : picture;
  });
}
