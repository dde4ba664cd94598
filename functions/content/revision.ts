// A post's page names the revision of the file that it was made from, so a run can tell which one readers get.

import { sha256 } from "../platform/text.js";

export const revisionOf = (fileText: string | Uint8Array): string => sha256(fileText).slice(0, 20);

export const revisionTag = (revision: string): string => `<meta name="dawnpost-revision" content="${revision}">`;

export const showsRevision = (html: string, revision: string): boolean => html.includes(revisionTag(revision));
