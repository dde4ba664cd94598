// Adding what a form has sent: a typed note, and files that come without their folders.

import { posix } from "node:path";
import { linksIn } from "../inbox/linked-pictures.js";
import { folded, IN_ANY_FOLDER, isPictureFile } from "../inbox/picture-files.js";
import { BRIEF_SUFFIX, nameOf } from "../inbox/queue.js";
import { checkSourceSize } from "../inbox/read/limits.js";
import type { Platform } from "../platform/seams.js";
import { oneLine, sha256 } from "../platform/text.js";
import { withAsciiDigits } from "../writing/privacy/shown.js";
import { type Addition, type Material, startAdding } from "./add.js";
import type { Admissions } from "./examine-source.js";
import { assessAfterAdding } from "./newest-last.js";

export interface SentFile {
  name: string;
  bytes: Uint8Array;
  /** When its owner last saved it, if their browser says. */
  savedAt?: number;
}

export interface Sent {
  title: string;
  note: string;
  files: SentFile[];
  /** For each source that has no file with a brief of its own. */
  brief?: string;
  next: boolean;
}

export interface SentResult {
  additions: (Addition & { name: string })[];
  /** The names of the pictures that no source shows. They are not stored. */
  lonePictures: string[];
}

type PicturesByLink = Map<string, SentFile>;

const LEAVES_ITS_FOLDER = /^\/|(^|\/)\.\.(\/|$)/;
const theOnly = <T>(matches: T[]) => (matches.length === 1 ? matches[0] : undefined);

/** What a browser or an owner calls a file, as a name that stays in its folder on any system. */
const asFileName = (typed: string) => oneLine(typed, 1000).replace(/[/\\:*?"<>|]/g, "-");

/** A browser gives no folders, so a link means the picture of its name, unless several have that name. */
async function picturesLinkedBy(file: SentFile, pictures: SentFile[]): Promise<PicturesByLink> {
  const links = (await linksIn(file.name, file.bytes)).filter((link) => !LEAVES_ITS_FOLDER.test(link));
  const found = links.flatMap((link) => {
    const hasItsName = (path: string) => folded(nameOf(path)) === folded(nameOf(link));
    const picture = theOnly(links.filter(hasItsName)) && theOnly(pictures.filter(({ name }) => hasItsName(name)));
    return picture ? [[link, picture] as const] : [];
  });
  return new Map(found);
}

/** In Latin or Persian digits. It belongs in the file's name, and not in the article's title. */
const DAY_TO_WAIT_FOR = /^\p{Nd}{4}-\p{Nd}{2}-\p{Nd}{2}[\s:–-]*/u;
/** Such a note says itself what it is, in a place that a heading above it would take: front matter can mark it as private. */
const HAS_OWN_HEAD = /^\s*(---|\+\+\+|# )/;

function withHeading(note: string, title: string): string {
  const heading = title.replace(DAY_TO_WAIT_FOR, "");
  return heading && !HAS_OWN_HEAD.test(note) ? `# ${heading}\n\n${note}` : note;
}

/** A phone calls every photo image.jpg, so they are numbered. */
function noteWith(photos: SentFile[], { title, note }: Sent): [SentFile, PicturesByLink] {
  const byLink = new Map(photos.map((photo, index) => [`photo-${index + 1}${posix.extname(photo.name)}`, photo]));
  const text = [withHeading(note, title), ...[...byLink.keys()].map((link) => `![](${link})`)].join("\n\n");
  // A name goes into messages, so none is taken from the text. With such a start, no run would look at the file.
  const name =
    asFileName(title)
      .replace(DAY_TO_WAIT_FOR, withAsciiDigits)
      .replace(/^[.~$\s]+/, "") || "note";
  return [{ name: `${name}.md`, bytes: Buffer.from(`${text}\n`) }, byLink];
}

export async function addSent(platform: Platform, sent: Sent, readUntil: number): Promise<SentResult> {
  const files = sent.files.map((file) => ({ ...file, name: asFileName(file.name) }));
  const pictures = files.filter(({ name }) => isPictureFile(name));
  const briefFor = ({ name }: SentFile) => files.find((file) => file.name === name + BRIEF_SUFFIX);
  const briefs = files.map(briefFor);
  const documents = files.filter((file) => !pictures.includes(file) && !briefs.includes(file));

  const sources: [SentFile, PicturesByLink][] = [];
  for (const file of documents) sources.push([file, await picturesLinkedBy(file, pictures)]);
  const linked = sources.flatMap(([, byLink]) => [...byLink.values()]);
  const photos = pictures.filter((picture) => !linked.includes(picture));
  if (sent.note) sources.unshift(noteWith(photos, sent));

  const shown = new Set<SentFile>();
  function materialOf(file: SentFile, byLink: PicturesByLink): Material {
    function pictureFor(link: string) {
      const picture = byLink.get(link);
      if (picture) shown.add(picture);
      return picture && { path: link.replace(IN_ANY_FOLDER, ""), read: () => picture.bytes };
    }
    return {
      name: file.name,
      folders: [],
      read() {
        checkSourceSize(file.bytes.length);
        return file.bytes;
      },
      readBrief: () => briefFor(file)?.bytes ?? Buffer.from(sent.brief ?? ""),
      findPictures: (links) => links.map(pictureFor),
    };
  }

  const admissions: Admissions = new Map();
  const add = await startAdding(platform, { next: sent.next, admissions });
  const additions: SentResult["additions"] = [];
  for (const [file, byLink] of sources) additions.push({ ...(await add(materialOf(file, byLink))), name: file.name });
  const savedAt = documents.flatMap(({ bytes, savedAt }) => (savedAt ? [[sha256(bytes), savedAt] as const] : []));
  await assessAfterAdding(platform, new Map(savedAt), { admissions, until: readUntil });
  return { additions, lonePictures: pictures.filter((picture) => !shown.has(picture)).map(({ name }) => name) };
}
