import { extname } from "node:path";
import { codeOf, UnusableSourceError } from "../../platform/errors.js";
import { anyOf } from "../../platform/patterns.js";
import { decode, normalise } from "./decode.js";
import { withoutDisclaimers } from "./disclaimer.js";
import type { Document, NamedFile, ReaderResult, SourceReading } from "./documents.js";
import { inStepWith } from "./illustrated.js";
import { checkSourceSize, MAX_CHARACTERS, refusal } from "./limits.js";
import { readMarkdown } from "./markdown.js";

export { checkSourceSize };

const EXTENSIONS = {
  markdown: /^\.(md|markdown|mdown|mkd)$/,
  plain: anyOf({
    text: /^\.te?xt$/, // notes.txt
    endOfNumber: /^\.\d+$/, // notes 1.2
    endOfPhrase: /^\..* .*$/, // call with Dr. Ann Lee
    none: /^$/, // notes
  }),
  html: /^\.x?html?$/,
  csv: /^\.[ct]sv$/,
  transcript: /^\.(vtt|srt)$/,
  /** Files of these kinds have a signature, so one without it is damaged. */
  withSignature: /^\.(docx?|pdf|odt|rtf|pptx|xlsx)$/,
};

/** How many bytes at the start of a file are searched for a signature. */
const HEAD_LENGTH = 1024;
const ZIP_SIGNATURE = "PK\x03\x04";
/** The container of Office 97-2003. */
const COMPOUND_FILE_SIGNATURE = "\xd0\xcf\x11\xe0";
const PDF_SIGNATURE = "%PDF-";
// These two may follow a UTF-8 byte order mark.
const RTF_START = /^(\xef\xbb\xbf)?\s*\{\\rtf/;
const HTML_START = /^(\xef\xbb\xbf)?\s*<(!doctype html|html)[\s>]/i;
/** <meta charset="koi8-r"> or <?xml encoding="koi8-r"?>. A page goes on saying "utf-8" however an editor saves it. */
const DECLARED_CHARSET = /<(?:meta[^<>]+charset|\?xml[^<>]+encoding)=["']?(?!utf)([\w-]+)/i;
const TRANSCRIPT_START = anyOf({
  webVtt: /^WEBVTT\b/,
  subRip: /^\d+ *\n\d+:\d\d:\d\d[.,]\d+ *-->/,
});

const STARTS_WITH_HEADER = /^[\w-]+:[ \t]/;
const MAIL_HEADER = anyOf(
  {
    mimeVersion: /^MIME-Version: 1\.0/,
    messageId: /^Message-ID: </,
    returnPath: /^Return-Path: </,
    savedAsTextByOutlook: /^From:.*\r?\nSent:/,
  },
  "im",
);

/** A PDF may have other bytes before its signature, but a text may also mention one. Then the name decides. */
const isPdf = (head: string, extension: string) =>
  extension === ".pdf" ? head.includes(PDF_SIGNATURE) : head.startsWith(PDF_SIGNATURE);
const isSavedMail = (head: string) => STARTS_WITH_HEADER.test(head) && MAIL_HEADER.test(head);

/** Downloads often add ".txt" to a transcript's name. */
async function readText(text: string): Promise<ReaderResult> {
  const { readPlain } = await import("./plain.js");
  if (!TRANSCRIPT_START.test(text.trimStart())) return readPlain(text);
  const { readTranscript } = await import("./transcript.js");
  return { ...readTranscript(text), formerText: isTooLong(text) ? undefined : readPlain(text).text };
}

/**
 * The content decides before the name does, since files get renamed and many a ".doc" is RTF or HTML.
 * A reader is only loaded when a file needs it.
 */
async function readByKind(extension: string, bytes: Buffer): Promise<ReaderResult> {
  const head = bytes.toString("latin1", 0, HEAD_LENGTH);
  if (head.startsWith(ZIP_SIGNATURE)) return (await import("./office/index.js")).readOffice(bytes);
  if (head.startsWith(COMPOUND_FILE_SIGNATURE)) return (await import("./doc/index.js")).readDoc(bytes);
  if (RTF_START.test(head)) return (await import("./rtf/index.js")).readRtf(bytes);
  if (isPdf(head, extension)) return (await import("./pdf/index.js")).readPdf(bytes);
  if (extension === ".eml" || isSavedMail(head)) return (await import("./mail.js")).readMail(bytes);
  if (EXTENSIONS.html.test(extension) || HTML_START.test(head)) {
    const charset = DECLARED_CHARSET.exec(head)?.[1];
    return (await import("./html/index.js")).readHtml(await decode(bytes, charset));
  }
  if (EXTENSIONS.markdown.test(extension)) return readMarkdown(await decode(bytes));
  if (EXTENSIONS.plain.test(extension)) return readText(await decode(bytes));
  if (EXTENSIONS.transcript.test(extension))
    return (await import("./transcript.js")).readTranscript(await decode(bytes));
  if (EXTENSIONS.csv.test(extension)) return (await import("./csv.js")).readCsv(await decode(bytes));
  throw refusal(EXTENSIONS.withSignature.test(extension) ? "damaged" : "unsupported");
}

function refuseAsDamaged(error: unknown): never {
  if (error instanceof UnusableSourceError) throw error;
  // A reader that did not load is a fault of the installation. A refusal would set good files aside.
  if (codeOf(error) === "ERR_MODULE_NOT_FOUND") throw error;
  // No cause is kept: parsers quote the file in their errors.
  throw refusal("damaged");
}

/** A character may take two code units, so a text that seems too long is counted again. */
const isTooLong = (text: string) => text.length > MAX_CHARACTERS && [...text].length > MAX_CHARACTERS;

const extensionOf = (name: string) => extname(name).toLowerCase();

async function readDocument({ name, bytes }: NamedFile): Promise<Document> {
  const extension = extensionOf(name);
  const source = await readByKind(extension, bytes).catch(refuseAsDamaged);
  if (source.text.length > 2 * MAX_CHARACTERS) throw refusal("tooLong");

  const disclaimerPlace = source.isMail || EXTENSIONS.plain.test(extension) ? "anywhere" : "at the end";
  const tidied = (typed: string) => withoutDisclaimers(normalise(typed), disclaimerPlace).trimEnd();
  const text = tidied(source.text);
  if (isTooLong(text)) throw refusal("tooLong");
  const { formerText = source.text, illustrated, date } = source;
  const withPictures = illustrated && { ...illustrated, text: tidied(illustrated.text) };
  // Markdown's pictures are part of what was typed, so its two texts may differ.
  const isMarkdown = EXTENSIONS.markdown.test(extension) && !source.isMail;
  const reading = {
    text,
    margins: withoutDisclaimers(normalise(source.margins), "anywhere").trim(),
    ...(source.comments && { comments: normalise(source.comments) }),
    ...(withPictures && { illustrated: isMarkdown ? withPictures : inStepWith(text, withPictures) }),
    ...(date && { date }),
    ...(formerText !== source.text && { formerText: tidied(formerText) }),
  };
  return { reading, attached: source.attached ?? [] };
}

async function readWhole(file: NamedFile): Promise<SourceReading> {
  const document = await readDocument(file);
  if (document.attached.length === 0) return document.reading;
  return (await import("./attachments.js")).withAttachments(document, readDocument);
}

/** Reads a file as Markdown. Throws UnusableSourceError with a reason that says what to do and quotes nothing. */
export async function readSource(name: string, bytes: Uint8Array): Promise<SourceReading> {
  checkSourceSize(bytes.length);
  const reading = await readWhole({ name, bytes: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length) });
  const extension = extensionOf(name);
  const mayBeEmpty = EXTENSIONS.plain.test(extension) || EXTENSIONS.markdown.test(extension);
  if (!reading.text && !mayBeEmpty) throw refusal("empty");
  return reading;
}
