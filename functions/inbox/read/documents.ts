// What is known of a source beyond the reading of one file.
import type { Reading } from "./blocks.js";

export interface NamedFile {
  name: string;
  bytes: Buffer;
}

export interface FileReading extends Reading {
  /** The text as earlier versions read the file, if that differs. A source that they used is known by it. */
  formerText?: string;
}

/** What a format's reader returns. */
export interface ReaderResult extends FileReading {
  isMail?: boolean;
  /** The documents that belong to a mail's content. */
  attached?: NamedFile[];
}

/** One file that has been read, and the files in it that are still to read. */
export interface Document {
  reading: FileReading;
  attached: NamedFile[];
}

export interface AttachmentReading extends FileReading {
  name: string;
}

export interface SourceReading extends FileReading {
  /** Their texts are part of the mail's. Each is still to be screened as the file that it is. */
  attachments?: AttachmentReading[];
}
