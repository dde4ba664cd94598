import type { Match } from "./finding.js";

/** As in jane [at] harbour [dot] test. */
const SPELLED_AT = / ?[[({](?:at|ät|@)[\])}] ?| @ (?=[a-z-]+\.[a-z])| at (?=[a-z-]+ dot [a-z]{2,3}\b)/;
const SPELLED_DOT = / ?[[({](?:dot|punkt)[\])}] ?| dot (?=[a-z]{2,3}\b)/g;
const EMAIL = new RegExp(
  String.raw`(?<![\p{L}\p{N}.%+@_-]|://[^\s:/@]{0,64}:)[\p{L}\p{N}._%+'-]{1,64}(?:@|${SPELLED_AT.source})(?:[\p{L}\p{N}-]{1,63}(?:\.|${SPELLED_DOT.source})){1,8}\p{L}{2,24}`,
  "giu",
);

/** What looks like an address and reaches nobody. */
const NO_MAILBOX = [
  // The domains that are reserved for examples
  /[@.]example(?:\.(?:com|net|org|test|invalid))?$/,
  // name@yourcompany.com
  /@(?:your|my)-?(?:own-?)?(?:domain|company|business|site|website)\./,
  // logo@2x.png
  /@\dx\.(?:png|jpe?g|gif|webp|svg|avif)$/,
  // getty@tty1.service
  /\.(?:service|socket|timer|target|mount|automount|slice|scope|path|swap|device)$/,
  // git@github.com
  /^git@/,
];

/** A command that takes user@host, with nothing but options and paths after it: "rsync -av ./site/ ". */
const REMOTE_COMMAND =
  /(?<![\w-])(?:ssh|scp|sftp|rsync|mosh|sshfs|ssh-copy-id)(?: +(?:-\S+|(?<= -[a-zA-Z] )\w+|(?!-)(?=\S*[/*]|\S*\.\w|\. )\S+))* +$/;
/** The start of an address such as ssh://deploy@host. */
const SCHEME = /[a-z]:\/\/$/;
/** The folder in deploy@host:/srv, or in a shell's prompt. */
const REMOTE_FOLDER = /^:[/~]/;

function isLogin(text: string, at: number, end: number): boolean {
  const before = text.slice(Math.max(0, at - 120), at);
  return REMOTE_COMMAND.test(before) || SCHEME.test(before) || REMOTE_FOLDER.test(text.slice(end, end + 2));
}

const plainSpelling = (address: string) =>
  address
    .toLowerCase()
    .replace(/^(mailto:|[._'-]+)/, "")
    .replace(SPELLED_AT, "@")
    .replace(SPELLED_DOT, ".");

/** The e-mail addresses that are not listed as public. */
export function findEmails(text: string, listed: string[]): Match[] {
  const allowed = new Set(listed.map(plainSpelling));
  return [...text.matchAll(EMAIL)]
    .map(({ 0: written, index }) => ({ kind: "an e-mail address", at: index, written, value: plainSpelling(written) }))
    .filter(({ value }) => !allowed.has(value) && !NO_MAILBOX.some((pattern) => pattern.test(value)))
    .filter(({ at, written }) => !isLogin(text, at, at + written.length));
}
