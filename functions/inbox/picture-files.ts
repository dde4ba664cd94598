// Finds the file that a note's link to a picture means. It only chooses among listed files, so no link leads out.
import { posix } from "node:path";
import { isInOwnFolder } from "./own-folder.js";

export const PICTURE_NAME = /\.(jpe?g|jfif|png|gif|webp|avif|hei[cf]|bmp|tiff?|svg)$/i;
const MARKDOWN_NAME = /\.(md|markdown|mdown|mkd)$/i;
/** Such as .trash, or the thumbnails of a Synology drive. */
const HIDDEN_FOLDER = /(^|\/)(\.[^/]*|__MACOSX|@eaDir)\/$/;

/** Opens a link that may also mean a folder further down, as Obsidian's ![[photo.png]] does. */
export const IN_ANY_FOLDER = "**/";

export const isPictureFile = (key: string): boolean => PICTURE_NAME.test(key);
export const isMarkdownFile = (key: string): boolean => MARKDOWN_NAME.test(key);

/** With its last slash. Empty for a bare name. */
export const folderOf = (key: string): string => key.slice(0, key.lastIndexOf("/") + 1);

/** A name as macOS and Windows compare it. */
export const folded = (path: string): string => path.normalize().toLowerCase();

/** The folders that a key is in, innermost first, up to but without `top`. */
export function foldersBetween(top: string, key: string): string[] {
  const folders: string[] = [];
  for (let folder = folderOf(key); folder.length > top.length; folder = folderOf(folder.slice(0, -1))) {
    folders.push(folder);
  }
  return folders;
}

function addTo<T>(groups: Map<string, T[]>, name: string, member: T): void {
  const group = groups.get(name) ?? [];
  group.push(member);
  groups.set(name, group);
}

const theOnly = <T>(matches: T[]) => (matches.length === 1 ? matches[0] : undefined);

export class PictureFiles<File extends { key: string }> {
  private readonly byPath = new Map<string, File[]>();
  private readonly byName = new Map<string, File[]>();
  private readonly foldersWithNotes = new Set<string>();

  /** `files` are all that is below a folder, and not only its pictures. */
  constructor(files: File[]) {
    for (const file of files) {
      if (isMarkdownFile(file.key)) this.foldersWithNotes.add(folderOf(file.key));
      if (!isPictureFile(file.key)) continue;
      addTo(this.byPath, folded(file.key), file);
      addTo(this.byName, folded(posix.basename(file.key)), file);
    }
  }

  /** Undefined too if several files fit equally well, since a wrong picture is worse than none. */
  find(sourceKey: string, link: string): File | undefined {
    const folder = folderOf(sourceKey);
    if (!link.startsWith(IN_ANY_FOLDER)) return this.at(folder, link);
    const path = link.slice(IN_ANY_FOLDER.length);
    return this.at(folder, path) ?? this.below(folder, path);
  }

  private at(folder: string, path: string): File | undefined {
    const key = folder + path;
    const alike = (this.byPath.get(folded(key)) ?? []).filter((file) => file.key.startsWith(folder));
    const inSameCase = alike.filter((file) => file.key.normalize() === key.normalize());
    return alike.find((file) => file.key === key) ?? theOnly(inSameCase) ?? theOnly(alike);
  }

  private below(folder: string, path: string): File | undefined {
    const namesakes = this.byName.get(folded(posix.basename(path))) ?? [];
    const fits = ({ key }: File) => key.startsWith(folder) && folded(key).endsWith(`/${folded(path)}`);
    const isFree = ({ key }: File) => !foldersBetween(folder, key).some((between) => this.isClosed(between));
    return theOnly(namesakes.filter(fits).filter(isFree));
  }

  /** The pictures in another note's folder are that note's. */
  private isClosed(folder: string): boolean {
    return this.foldersWithNotes.has(folder) || isInOwnFolder(folder) || HIDDEN_FOLDER.test(folder);
  }
}
