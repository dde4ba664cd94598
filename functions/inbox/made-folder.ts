// The files that a run makes from a source go into a folder whose name says where that source stood in the queue. On
// S3 a file's own time cannot be set, and a name also survives a backup or a move to another machine.

import type { FileEntry } from "../platform/seams.js";

const MADE_FOLDER = /\/(?:parts|joined)-(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)Z-[\da-f]{8}\/[^/]*$/;

/** Such as parts-20270104T074000Z-3f2a9c01/. */
export function madeFolderName(kind: "parts" | "joined", place: number, id: string): string {
  const time = new Date(place).toISOString().replace(/[-:]|\.\d+/g, "");
  return `${kind}-${time}-${id.slice(0, 8)}/`;
}

export const isInMadeFolder = (key: string): boolean => MADE_FOLDER.test(key);

/** The time by which a file queues. */
export function placeOf({ key, modified }: Pick<FileEntry, "key" | "modified">): number {
  const [, year, month, day, hour, minute, second] = MADE_FOLDER.exec(key) ?? [];
  return (year && Date.parse(`${year}-${month}-${day}T${hour}:${minute}:${second}Z`)) || modified;
}
