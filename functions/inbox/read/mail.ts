// Reads a saved mail: its subject as the heading, and its body without addressing or signature.
// The documents attached to a short one are handed on, to be read by their own readers.
import { extname } from "node:path";
import PostalMime, { type Attachment, type Email } from "postal-mime";
import { anyOf } from "../../platform/patterns.js";
import type { Reading } from "./blocks.js";
import { dayOfMail } from "./dates.js";
import { decode } from "./decode.js";
import { withoutDisclaimers } from "./disclaimer.js";
import type { NamedFile, ReaderResult } from "./documents.js";
import { readHtml } from "./html/index.js";
import { joinIllustrated } from "./illustrated.js";
import { refusal } from "./limits.js";
import { isDivider, withoutAddressing } from "./mail-addressing.js";
import { attachedPictures, inlineFilesOf } from "./mail-pictures.js";
import { plainBlocks } from "./plain.js";
import { render } from "./render.js";

const SIGNATURE_START = anyOf(
  {
    dashesAndSpace: /^-- +$/,
    // Editors strip the space. Then the dashes count only above a few short lines that end the mail.
    dashesNearTheEnd: /^--(?=(?:\n.{1,60}){1,6}\s*(?![\s\S]))/,
  },
  "m",
);
/** "Re: Fwd: [EXTERNAL]" */
const SUBJECT_PREFIXES = /^(\s*((re|fwd?|aw|wg|отв|пересл):|\[(ext|extern|external)\]))+/i;
/** A file with none of these headers is no mail. */
const BASIC_HEADER = /^(from|subject|content-type)$/;
const LABEL_HEADER = /sensitivity|classification|protective-marking|msip_labels/;
/** The "Internal" of "MSIP_Label_1_Name=Internal;", as Microsoft's labelling writes it. */
const MICROSOFT_LABEL_NAME = /(?<=_Name=)[^;]+/g;
const REPLACEMENT_CHARACTER = "\ufffd";
/** With fewer words than this, a mail only introduces its attachments. */
const FEWEST_WORDS_BESIDE_ATTACHMENT = 50;
const NO_DOCUMENT_TYPE = anyOf({
  picture: /^image\//,
  signatureOrKey: /signature|pgp-keys/,
  businessCard: /vcard/,
  invitation: /^text\/calendar|^application\/ics/,
});
/** The same kinds, from a program that calls every file application/octet-stream. */
const NO_DOCUMENT_NAME = /\.(png|jpe?g|gif|webp|heic|bmp|svg|emz|wmz|p7s|vcf|ics)$/i;
/** The formats that their content alone may not give away. */
const EXTENSION_OF_TYPE = new Map([
  ["message/rfc822", ".eml"],
  ["text/html", ".html"],
  ["text/markdown", ".md"],
  ["text/csv", ".csv"],
]);

/** The parser decodes each part by the charset it names. Where that cannot work, the file is decoded first. */
async function parseMail(bytes: Buffer): Promise<Email> {
  const mayBeUtf16 = bytes.includes(0);
  const lacksLineFeeds = !bytes.includes("\n");
  const needsDecoding = mayBeUtf16 || lacksLineFeeds || !/charset=/i.test(bytes.toString("latin1"));
  const raw = needsDecoding ? await decode(bytes) : bytes;
  return PostalMime.parse(raw, { rfc822Attachments: true, maxNestingDepth: 32 });
}

function isEncrypted({ attachments, text = "" }: Email): boolean {
  const hasEncryptedPart = attachments.some(({ mimeType }) => /pkcs7-mime|pgp-encrypted/.test(mimeType));
  return hasEncryptedPart || text.includes("-----BEGIN PGP MESSAGE-----");
}

function isDocument({ related, mimeType, filename }: Attachment): boolean {
  const isPartOfBody = related === true;
  return !isPartOfBody && !NO_DOCUMENT_TYPE.test(mimeType) && !NO_DOCUMENT_NAME.test(filename ?? "");
}

function asFile({ filename, mimeType, content }: Attachment): NamedFile {
  const name = filename ?? "";
  // An attached mail is often named after its subject, which may have a dot in it.
  const lacksExtension = mimeType === "message/rfc822" ? !/\.eml$/i.test(name) : !extname(name);
  const extension = lacksExtension ? EXTENSION_OF_TYPE.get(mimeType) : undefined;
  const bytes = typeof content === "string" ? Buffer.from(content) : Buffer.from(new Uint8Array(content));
  return { name: extension ? `${name || "attachment"}${extension}` : name, bytes };
}

const hasFewerWords = (text: string, count: number) => text.split(/\s+/, count).length < count;

function labelsOf({ headers }: Email): string[] {
  return headers
    .filter(({ key }) => LABEL_HEADER.test(key))
    .flatMap(({ value }) => {
      if (!value.includes("MSIP_")) return [value];
      return value.match(MICROSOFT_LABEL_NAME) ?? [];
    });
}

/** The signature goes to the margins. It ends where a forwarded mail begins below it. */
function readPlainBody(text: string): Reading {
  const [body = "", ...below] = text.replace(/\r\n?/g, "\n").split(SIGNATURE_START);
  const linesBelow = below.join("\n").split("\n");
  const divider = linesBelow.findIndex(isDivider);
  const signatureEnd = divider < 0 ? linesBelow.length : divider;
  const signature = linesBelow.slice(0, signatureEnd);
  const forwarded = linesBelow.slice(signatureEnd);
  return render(plainBlocks([body, ...forwarded].join("\n")), signature);
}

export async function readMail(bytes: Buffer): Promise<ReaderResult> {
  const mail = await parseMail(bytes);
  if (!mail.headers.some(({ key }) => BASIC_HEADER.test(key))) throw refusal("damaged");
  if (isEncrypted(mail)) throw refusal("encrypted");

  // The HTML part is what the sender saw, and the only one that says what is hidden.
  const wholeBody = mail.html ? readHtml(mail.html, "untitled", inlineFilesOf(mail)) : readPlainBody(mail.text ?? "");
  const body = withoutAddressing(wholeBody);
  if (body.text.includes(REPLACEMENT_CHARACTER)) throw refusal("encoding");
  const isShort = hasFewerWords(withoutDisclaimers(body.text, "anywhere").trim(), FEWEST_WORDS_BESIDE_ATTACHMENT);
  const attached = isShort ? mail.attachments.filter(isDocument).map(asFile) : [];

  const subject = (mail.subject ?? "").replace(SUBJECT_PREFIXES, "");
  const heading = render([{ spans: [{ text: subject }], heading: 1 }], [subject, ...labelsOf(mail), body.margins]);
  // A subject alone is no content.
  const text = body.text ? `${heading.text}\n\n${body.text}`.trim() : "";
  const illustrated = joinIllustrated([...(text ? [heading] : []), body, attachedPictures(mail)], "\n\n");
  const date = dayOfMail(mail.headers.find(({ key }) => key === "date")?.value);
  return { text, margins: heading.margins, isMail: true, attached, illustrated, date };
}
