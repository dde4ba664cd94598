/** What can keep dawnpost from using a file or a folder, each with its remedy. */
export const OBSTACLES = {
  "no permission": "dawnpost may not read it. Give the user that dawnpost runs as access, with chown or chmod.",
  "disk error": "The disk or network drive gave an error for it. Check the drive, or replace it with a good copy.",
  "broken link": "It is a link that leads nowhere. Restore or mount what it points to, or remove it.",
  link: "It is a link, which dawnpost does not follow here. Put the file or folder itself in its place.",
  "not a file": "It is a pipe, a socket or a device. Remove it.",
  "name not UTF-8": "Its name is not UTF-8. Rename it.",
  "in iCloud": "It is only a placeholder for a file in iCloud. Choose Keep Downloaded for its folder in the Finder.",
  archived: "S3 has archived it. Restore it, or upload it again in the Standard storage class.",
  "denied by S3": "S3 denies access to it. Check the permissions, or upload it again without a KMS key of its own.",
  "read-only folder":
    "It cannot be moved out of its folder. Let the user that dawnpost runs as write there, with chown or chmod.",
  "too large to move": "It is over 5 GB, which is too much for a source and for S3 to move. Remove it.",
  "move refused":
    "It is finished with, but cannot be moved. Let dawnpost delete it, and write in done/ and set-aside/. Each run tries again.",
} as const;

export type Obstacle = keyof typeof OBSTACLES;

/** One line for the owner. */
export const describeObstacle = (key: string, obstacle: Obstacle): string => `${key}: ${OBSTACLES[obstacle]}`;
