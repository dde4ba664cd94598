import type { Match } from "./finding.js";

/** The part of secretlint's rule interface that its rules for text use. */
interface Rule {
  meta: { id: string };
  create(
    context: { createTranslator(): (id: string) => string; report(report: Report): void },
    options: object,
  ): { file(source: { content: string; filePath: string; ext: string }): unknown };
}

interface Report {
  message: string;
  range: [from: number, to: number];
}

const UNUSED_RULES = [
  // It obeys "secretlint-disable" comments, and a source may not switch the check off.
  "filter-comments",
  // A login in an address has no format of its own and is often a placeholder, so passwords.ts judges it.
  "basicauth",
  "database-connection-string",
];

/** What secretlint leaves out. */
const OTHER_FORMATS = {
  "private key": /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----[\s\S]{0,200}?[A-Za-z\d+/]{40}/g,
  "Google API key": /\bAIza[\w-]{35}(?![\w-])/g,
  "JSON Web Token": /(?<![\w-])eyJ[\w-]{10,500}\.eyJ[\w-]{10,4000}\.[\w-]{20,}/g,
};

/** A manual fills a key's format with one character, as in ghp_xxxxxxxx. A private key may hold such a run. */
const isFilledIn = (key: string) => !key.startsWith("-----") && /([xX0*])\1{11}/.test(key);

/** Keys in a provider's own format. */
export async function findKeys(text: string): Promise<Match[]> {
  const keys: Match[] = [];
  function add(format: string, at: number, written: string) {
    if (!isFilledIn(written)) keys.push({ kind: `a credential (${format})`, at, written, value: "", isCertain: true });
  }

  const { rules } = await import("@secretlint/secretlint-rule-preset-recommend");
  for (const rule of rules as unknown as Rule[]) {
    const name = rule.meta.id.replace("@secretlint/secretlint-rule-", "");
    if (UNUSED_RULES.includes(name)) continue;
    // Messages quote the secret, so only their ids are used. An AWS account number is no credential.
    const report = ({ message, range }: Report) => {
      if (message !== "AWSAccountID") add(`${name} key`, range[0], wholeWords(text, range));
    };
    const scanner = rule.create({ createTranslator: () => (id) => id, report }, { enableIDScanRule: true });
    await scanner.file({ content: text, filePath: ".npmrc", ext: "" });
  }
  for (const [format, pattern] of Object.entries(OTHER_FORMATS)) {
    for (const match of text.matchAll(pattern)) add(format, match.index, match[0]);
  }
  return keys;
}

/** Some rules report a range that ends in the middle of the key. */
function wholeWords(text: string, [from, to]: Report["range"]): string {
  const [rest = ""] = /^[\w+/=-]*/.exec(text.slice(to, to + 200)) ?? [];
  return text.slice(from, to) + rest;
}
