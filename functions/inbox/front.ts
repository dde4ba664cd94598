// A source that the owner moves to the front gets a folder whose name says when. A file's own time would not do: on S3
// it cannot be set, and it also says which of two versions is newer.

const FRONT_FOLDER = /^inbox\/next\/front-(\d{13})\//;

export const frontFolder = (movedAt: number): string => `inbox/next/front-${movedAt}/`;

/** When the source was moved to the front, in epoch milliseconds, or else 0. The latest goes first. */
export const movedToFrontAt = (key: string): number => Number(FRONT_FOLDER.exec(key)?.[1] ?? 0);
