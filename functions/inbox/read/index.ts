import { extname } from "node:path";
import { codeOf, UnusableSourceError } from "../../platform/errors.js";
import type { Reading } from "./blocks.js";
import { decode, normalise } from "./decode.js";
import { withoutDisclaimers } from "./disclaimer.js";
import { checkSourceSize, MAX_CHARACTERS, refusal } from "./limits.js";
import { readMarkdown } from "./markdown.js";

export { checkSourceSize };

const MARKDOWN = /^\.(md|markdown|mdown|mkd)$/;
const PLAIN = /^(\.te?xt|\.\d+|\..* .*|)$/;
const BINARY = /^\.(docx?|pdf|odt|rtf|pptx|xlsx)$/;

/** A signature outranks the name, since files get renamed and many a ".doc" is RTF or HTML. */
async function readByKind(extension: string, bytes: Buffer): Promise<Reading & { isMail?: boolean }> {
  const head = bytes.toString("latin1", 0, 1024);
  if (head.startsWith("PK\x03\x04")) return (await import("./office/index.js")).readOffice(bytes);
  if (head.startsWith("\xd0\xcf\x11\xe0")) return (await import("./doc/index.js")).readDoc(bytes);
  if (/^(\xef\xbb\xbf)?\s*\{\\rtf/.test(head)) return (await import("./rtf/index.js")).readRtf(bytes);
  if (head.startsWith("%PDF-") || (extension === ".pdf" && head.includes("%PDF-")))
    return (await import("./pdf/index.js")).readPdf(bytes);

  const savedMail =
    /^[\w-]+:[ \t]/.test(head) && /^(MIME-Version: 1\.0|Message-ID: <|Return-Path: <|From:.*\r?\nSent:)/im.test(head);
  if (extension === ".eml" || savedMail) return (await import("./mail.js")).readMail(bytes);
  if (/^\.x?html?$/.test(extension) || /^(\xef\xbb\xbf)?\s*<(!doctype html|html)[\s>]/i.test(head)) {
    const declared = /<(?:meta[^<>]+charset|\?xml[^<>]+encoding)=["']?([\w-]+)/i.exec(head)?.[1];
    return (await import("./html/index.js")).readHtml(await decode(bytes, declared));
  }
  if (MARKDOWN.test(extension)) return readMarkdown(await decode(bytes));
  if (PLAIN.test(extension)) return (await import("./plain.js")).readPlain(await decode(bytes));
  if (/^\.[ct]sv$/.test(extension)) return (await import("./csv.js")).readCsv(await decode(bytes));
  throw refusal(BINARY.test(extension) ? "damaged" : "unsupported");
}

/** Reads a file as Markdown. Throws UnusableSourceError with a reason that says what to do and quotes nothing. */
export async function readSource(name: string, bytes: Uint8Array): Promise<Reading> {
  checkSourceSize(bytes.length);
  const extension = extname(name).toLowerCase();
  const source = await readByKind(extension, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)).catch(
    (error: unknown) => {
      // A reader that did not load is a fault of the installation, and must not drain the queue.
      if (error instanceof UnusableSourceError || codeOf(error) === "ERR_MODULE_NOT_FOUND") throw error;
      // No cause is kept: parsers quote the file in their errors.
      throw refusal("damaged");
    },
  );
  if (source.text.length > 2 * MAX_CHARACTERS) throw refusal("tooLong");
  const isMessage = source.isMail || PLAIN.test(extension);
  const text = withoutDisclaimers(normalise(source.text), isMessage ? "anywhere" : "at the end").trimEnd();
  if (text.length > MAX_CHARACTERS && [...text].length > MAX_CHARACTERS) throw refusal("tooLong");
  if (!text && !MARKDOWN.test(extension) && !PLAIN.test(extension)) throw refusal("empty");
  return {
    text,
    margins: withoutDisclaimers(normalise(source.margins), "anywhere").trim(),
    ...(source.comments && { comments: normalise(source.comments) }),
  };
}
