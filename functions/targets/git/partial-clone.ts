// A blog's pictures can be a thousand times the size of its text, and isomorphic-git cannot fetch without them.
// So its request is rewritten on the way out, to use the filter of git's own protocol. The files that are needed are
// then asked for by id, as git does in a partial clone.

/** The host lists its capabilities after a NUL, separated by spaces. */
const FILTER_CAPABILITY = /\0.*(?<=[ \0])filter[ \n]/;
/** The request's first line, after its length. It ends with the capabilities that the client uses. */
const FIRST_WANT_LINE = /^\w{4}(want .*)\n/;
const DEPTH_LINE = /deepen \d+\n/;

const LENGTH_DIGITS = 4;

/** A line of git's protocol. It starts with its whole length, in hexadecimal. */
function protocolLine(text: string): string {
  const line = `${text}\n`;
  const length = LENGTH_DIGITS + line.length;
  return length.toString(16).padStart(LENGTH_DIGITS, "0") + line;
}

/** Whether the host's list of branches says that it can leave out files. */
export const offersFilter = (advertisement: string): boolean => FILTER_CAPABILITY.test(advertisement);

/** A fetch request that asks for commits and folders, and for no file's content. */
export function withoutContents(request: string): string {
  return request
    .replace(FIRST_WANT_LINE, (_line, want) => protocolLine(`${want} filter`))
    .replace(DEPTH_LINE, (depthLine) => depthLine + protocolLine("filter blob:none"));
}

const END_OF_WANTS = "0000";

/** A request for the contents with these ids. */
export function requestForBlobs(ids: string[]): string {
  const wants = ids.map((id, index) => protocolLine(index === 0 ? `want ${id} ofs-delta` : `want ${id}`));
  return wants.join("") + END_OF_WANTS + protocolLine("done");
}

/** The pack in the answer to that request. Undefined if the host has refused it. */
export function packIn(answer: Buffer): Buffer | undefined {
  const opening = protocolLine("NAK");
  return answer.toString("latin1", 0, opening.length + 4) === `${opening}PACK`
    ? answer.subarray(opening.length)
    : undefined;
}
