// Reads the documents that a short mail carries, and those of the short mails among them, as one source.
import { extname } from "node:path";
import { UnusableSourceError } from "../../platform/errors.js";
import type { AttachmentReading, Document, NamedFile, SourceReading } from "./documents.js";
import { type FoundPicture, leftOutPicture } from "./found-picture.js";
import { joinIllustrated } from "./illustrated.js";
import { budget, MAX_ATTACHMENTS, MAX_CHARACTERS, MAX_MAIL_DEPTH, refusal } from "./limits.js";
import { sharedLimits } from "./shared-limits.js";

const BETWEEN_DOCUMENTS = "\n\n---\n\n";
/** A longer ending may be a word of the name, which a reason must not quote. */
const SHORT_EXTENSION = /^\.[a-z]{2,4}$/i;

function refusalOfAttachment(number: number, { name }: NamedFile, { message }: Error): UnusableSourceError {
  const kind = SHORT_EXTENSION.test(extname(name)) ? ` (${extname(name).toLowerCase()})` : "";
  return new UnusableSourceError(
    `Attached document ${number}${kind} cannot be read as part of the mail. ${message} Or save the attachments, and add each as a file.`,
  );
}

/** The files beside a mail have nothing to do with the paths in a note that is attached to it. */
const unlessInOtherFile = (picture: FoundPicture) => ("path" in picture.content ? leftOutPicture("linked") : picture);

/** The mail's own text, followed by that of each attached document. `read` reads one file, without its attachments. */
export async function withAttachments(
  mail: Document,
  read: (file: NamedFile) => Promise<Document>,
): Promise<SourceReading> {
  const withinLimits = sharedLimits();
  const countDocument = budget(MAX_ATTACHMENTS, "tooManyAttachments");
  const countCharacters = budget(MAX_CHARACTERS, "mailTooLong");
  const attachments: AttachmentReading[] = [];

  async function readOne(file: NamedFile): Promise<Document> {
    try {
      return await withinLimits(() => read(file));
    } catch (error) {
      throw error instanceof UnusableSourceError ? refusalOfAttachment(attachments.length + 1, file, error) : error;
    }
  }

  async function readAll(files: NamedFile[], depth: number): Promise<void> {
    for (const file of files) {
      if (depth > MAX_MAIL_DEPTH) throw refusal("mailsTooDeep");
      countDocument();
      const { reading, attached } = await readOne(file);
      countCharacters([...reading.text].length);
      attachments.push({ ...reading, name: file.name });
      await readAll(attached, depth + 1);
    }
  }

  countCharacters([...mail.reading.text].length);
  await readAll(mail.attached, 1);
  const texts = [mail.reading, ...attachments].map(({ text }) => text).filter(Boolean);
  const joined = joinIllustrated([mail.reading, ...attachments], BETWEEN_DOCUMENTS);
  const illustrated = joined && { ...joined, pictures: joined.pictures.map(unlessInOtherFile) };
  return { ...mail.reading, text: texts.join(BETWEEN_DOCUMENTS), attachments, ...(illustrated && { illustrated }) };
}
