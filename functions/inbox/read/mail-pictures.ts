// The pictures that a mail carries: those that its body shows, and the photos that are attached.
import type { Attachment, Email } from "postal-mime";
import { pictureBlock } from "./anchored-pictures.js";
import type { Reading } from "./blocks.js";
import type { FoundPicture } from "./found-picture.js";
import type { InlineFiles } from "./html/pictures.js";
import { render } from "./render.js";

const PICTURE_FILE = /\.(png|jpe?g|gif|webp|avif|heic|bmp|svg)$/i;
/** Outlook names a body's pictures so. A reply in plain text carries them along as attachments. */
const FROM_EARLIER_BODY = /^(image\d{3}\.|Outlook-|~WRD)/;
const CONTENT_ADDRESS = /cid:[^\s"'<>)]+/gi;

const isPicture = ({ mimeType, filename }: Attachment) =>
  mimeType.startsWith("image/") || PICTURE_FILE.test(filename ?? "");

/** The same for the header's "<a@b>" and the body's "cid:a%40b". */
function idOf(written: string): string {
  const id = written.replace(/^cid:|[<>]/gi, "");
  return id.replace(/%([\da-f]{2})/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16))).toLowerCase();
}

function fileOf({ content, filename }: Attachment): Pick<FoundPicture, "content" | "name"> {
  const bytes = typeof content === "string" ? Buffer.from(content) : new Uint8Array(content);
  return { content: { bytes }, name: filename ?? undefined };
}

export function inlineFilesOf({ attachments }: Email): InlineFiles {
  const byId = new Map(attachments.flatMap((part) => (part.contentId ? [[idOf(part.contentId), fileOf(part)]] : [])));
  return (address) => (/^cid:/i.test(address) ? byId.get(idOf(address)) : undefined);
}

/** A picture that the body refers to is shown there or not at all, so that a hidden one does not come back here. */
export function attachedPictures({ attachments, html = "" }: Email): Reading {
  const inBody = new Set(html.match(CONTENT_ADDRESS)?.map(idOf));
  const attached = attachments.filter((part) => isPicture(part) && !inBody.has(idOf(part.contentId ?? "")));
  const blocks = attached.map((part) => {
    const isLeftOver = part.related || FROM_EARLIER_BODY.test(part.filename ?? "");
    return pictureBlock({ ...fileOf(part), description: "", leftOut: isLeftOver ? "notShown" : undefined });
  });
  return render(blocks);
}
