// A function URL takes about 4.4 MB in one request, and a source may have 20. So the browser sends each file in pieces,
// and the form then names them. Nothing here is ever served.

import * as v from "valibot";
import type { SentFile } from "../actions/add-sent.js";
import type { Files, Platform } from "../platform/seams.js";
import { DAY } from "../platform/time.js";

export const MEGABYTE = 2 ** 20;
export const PIECE_BYTES = 3 * MEGABYTE;
/** For one form. */
export const MOST = { files: 30, bytes: 100 * MEGABYTE };

const FOLDER = ".dawnpost/uploads/";
const MAX_PIECES = Math.ceil(MOST.bytes / PIECE_BYTES);

const id = v.pipe(v.string(), v.regex(/^[\da-f]{32}$/));
const pieceCount = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(MAX_PIECES));

const PIECE = v.object({ id, number: v.pipe(v.string(), v.toNumber(), pieceCount), piece: v.blob() });
const UPLOADS = v.pipe(
  v.string(),
  v.parseJson(),
  v.array(v.object({ id, pieces: pieceCount, name: v.string(), savedAt: v.optional(v.number()) })),
);

export type Upload = v.InferOutput<typeof UPLOADS>[number];

const keysOf = ({ id, pieces }: Upload) => Array.from({ length: pieces }, (_, number) => `${FOLDER}${id}-${number}`);

/** False if the form is not one that the page's script sends. */
export async function storePiece(files: Files, form: unknown): Promise<boolean> {
  const { success, output } = v.safeParse(PIECE, form);
  if (!success || output.piece.size > PIECE_BYTES) return false;
  const bytes = new Uint8Array(await output.piece.arrayBuffer());
  return files.put(`${FOLDER}${output.id}-${output.number}`, bytes, { isCache: true });
}

/** Undefined if the field is not what the page's script writes. */
export function uploadsIn(field: string | undefined): Upload[] | undefined {
  const { success, output } = v.safeParse(UPLOADS, field || "[]");
  return success ? output : undefined;
}

export async function joinUploads(files: Files, uploads: Upload[]): Promise<SentFile[] | "incomplete" | "too much"> {
  if (uploads.length > MOST.files) return "too much";
  const joined: SentFile[] = [];
  let size = 0;
  for (const upload of uploads) {
    const pieces = await Promise.all(keysOf(upload).map((key) => files.get(key)));
    if (pieces.includes(undefined)) return "incomplete";
    const bytes = Buffer.concat(pieces.flatMap((piece) => (piece ? [piece.body] : [])));
    size += bytes.length;
    if (size > MOST.bytes) return "too much";
    joined.push({ name: upload.name, savedAt: upload.savedAt, bytes });
  }
  return joined;
}

/** Removes these pieces, and any that a form left unfinished a day ago. */
export async function removePieces({ files, now }: Platform, uploads: Upload[]): Promise<void> {
  if (uploads.length === 0) return;
  const used = new Set(uploads.flatMap(keysOf));
  const stored = await files.list(FOLDER);
  await files.remove(
    stored.filter(({ key, modified }) => used.has(key) || modified < now() - DAY).map(({ key }) => key),
  );
}
