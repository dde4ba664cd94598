import { sha256 } from "../../platform/text.js";

// A picture that Markdown holds as a `data:` address is published as a file. It is then cleaned once, like any other,
// and not each time that its page or the feed is written.

/** The name of the file for a `data:` address. Undefined for any other address. */
export function embeddedName(target: string): string | undefined {
  const extension = /^data:image\/(png|gif|jpeg|webp);/i.exec(target)?.[1]?.toLowerCase();
  return extension && `embedded-${sha256(target).slice(0, 12)}.${extension}`;
}

/** Base64, which may be wrapped into lines. The shorter last line is told from a word by its padding. */
const PICTURE_DATA = /(data:image\/[^,\s]{1,100},)((?:\s*[\w+/=%]{40}[\w+/=%]*)+(?:\s[\w+/]+={1,2})?)/gi;
/** An example in an article about `data:` addresses is shorter than this, and a photo is longer. */
const MAX_SHOWN_DATA = 200;

/** An address in HTML, in code or of an unknown type shows as text, from which anyone could restore the photo. */
export const withoutPictureData = (text: string, standIn = (_data: string) => "…"): string =>
  text.replace(PICTURE_DATA, (address, opening: string, data: string) =>
    data.length > MAX_SHOWN_DATA ? opening + standIn(data) : address,
  );
