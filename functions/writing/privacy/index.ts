import { findBankDetails } from "./bank.js";
import { findCredentials } from "./credentials.js";
import { findMark } from "./marks.js";
import { findPhoneNumbers } from "./phones.js";
import { asShown, type Detail, lineCounter, withColumnNames } from "./shown.js";

const AT = / ?[[({](?:at|ät|@)[\])}] ?| @ (?=[a-z-]+\.[a-z])| at (?=[a-z-]+ dot [a-z]{2,3}\b)/;
const DOT = / ?[[({](?:dot|punkt)[\])}] ?| dot (?=[a-z]{2,3}\b)/g;
const EMAIL = new RegExp(
  String.raw`(?<![\p{L}\p{N}.%+@_-]|://[^\s:/@]{1,64}:)[\p{L}\p{N}._%+'-]{1,64}(?:@|${AT.source})(?:[\p{L}\p{N}-]{1,63}(?:\.|${DOT.source})){1,8}\p{L}{2,24}`,
  "giu",
);
const NO_MAILBOX = /@\dx\.(png|jpe?g|gif|webp|svg|avif)$|^git@/i;

function findEmails(text: string, listed: string[]): Detail[] {
  const bare = (address: string) =>
    address
      .toLowerCase()
      .replace(/^(mailto:|[._'-]+)/, "")
      .replace(AT, "@")
      .replace(DOT, ".");
  const allowed = new Set(listed.map(bare));
  return [...text.matchAll(EMAIL)]
    .map((match) => ({ kind: "an e-mail address", value: bare(match[0]), at: match.index }))
    .filter(({ value }) => !allowed.has(value) && !NO_MAILBOX.test(value));
}

/** Just enough for the owner to recognise the value. */
const masked = (value: string) =>
  value.includes("@") ? `${[...value][0]}…@…${value.slice(value.lastIndexOf("."))}` : `…${value.slice(-2)}`;

/** The reason to set a source aside before any model sees it. It repeats nothing of the source. */
export async function screenSource(source: {
  name: string;
  text: string;
  margins: string;
}): Promise<string | undefined> {
  const name = source.name.replace(/^.*[\\/]/, "");
  const parts = [
    { place: "its text", raw: source.text },
    { place: "a header, footer, watermark, label or its front matter", raw: source.margins },
    { place: "its file name", raw: name },
  ];
  for (const [index, { place, raw }] of parts.entries()) {
    if (!raw) continue;
    const shown = await asShown(raw);
    const where = (line: number) => (index === 0 ? `line ${line} of ${place}, as \`dawnpost read\` prints it` : place);
    const [credential] = await findCredentials(raw, shown);
    if (credential)
      return `The source holds a credential (${credential.kind}) in ${where(credential.line)}. Remove it, replace it if it is still valid, and add the file again.`;
    const line = findMark(index === 2 ? raw : shown, index === 0 ? "text" : index === 1 ? "margins" : "name");
    if (line)
      return `The source is marked confidential or internal in ${where(line)}. If it may be published, remove the mark and add the file again.`;
  }
  return undefined;
}

/** One finding for each credential, and each e-mail address, phone number or bank detail not listed as public. */
export async function screenArticle(text: string, publicDetails: string[]): Promise<string[]> {
  const shown = await asShown(text);
  const listed = await Promise.all(publicDetails.map(asShown));
  const credentials = (await findCredentials(text, shown)).map(
    ({ kind, line }) => `Line ${line} holds a credential (${kind}). Remove it, and replace it if it is still valid.`,
  );

  const labelled = withColumnNames(shown);
  const lineAt = lineCounter(labelled);
  const bank = await findBankDetails(labelled, listed);
  const details = [...findEmails(labelled, listed), ...bank.unlisted, ...findPhoneNumbers(bank.rest, listed)]
    .sort((a, b) => a.at - b.at)
    .map(({ kind, value, at }) => ({ kind, value, line: lineAt(at) }));
  // A link's text and address often hold the same value.
  const distinct = new Map(
    details.map((one) => [`${one.line} ${one.value.includes("@") ? one.value : one.value.slice(-8)}`, one]),
  );
  return [
    ...credentials,
    ...[...distinct.values()].map(
      ({ kind, value, line }) =>
        `Line ${line} holds ${kind} (${masked(value)}). Remove it, or list it under privacy.public in dawnpost.yaml.`,
    ),
  ];
}
