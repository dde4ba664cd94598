// A blog's pictures can be a thousand times the size of its text, and isomorphic-git cannot fetch without them.
// So its request is rewritten on the way out, to use the filter of git's own protocol.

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

/** Whether the host's list of branches says that it can leave out large files. */
export const offersFilter = (advertisement: string): boolean => FILTER_CAPABILITY.test(advertisement);

/** A fetch request that asks the host to leave out large files. */
export function withoutLargeFiles(request: string): string {
  return request
    .replace(FIRST_WANT_LINE, (_line, want) => protocolLine(`${want} filter`))
    .replace(DEPTH_LINE, (depthLine) => depthLine + protocolLine("filter blob:limit=128k"));
}
