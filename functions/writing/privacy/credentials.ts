import { lineCounter, withColumnNames } from "./shown.js";

interface Hit {
  kind: string;
  at: number;
}

/** The part of secretlint's rule interface that its rules for text use. */
interface Rule {
  meta: { id: string };
  create(
    context: { createTranslator(): (id: string) => string; report(report: { message: string; range: [number] }): void },
    options: object,
  ): { file(source: { content: string; filePath: string; ext: string }): unknown };
}

// What secretlint leaves out.
const OTHER_SHAPES = Object.entries({
  "private key": /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----[\s\S]{0,200}?[A-Za-z\d+/]{40}/g,
  "Google API key": /\bAIza[\w-]{35}(?![\w-])/g,
  "JSON Web Token": /(?<![\w-])eyJ[\w-]{10,500}\.eyJ[\w-]{10,4000}\.[\w-]{20}/g,
  "PIN or password": /(?:\bPIN|[Pp]assword|[Pp]asswort|[Пп]ароль) ?[:=] ?\d{4,12}(?![\w-]|[.,]\d)/g,
  "bearer token": /\bBearer (?=[\w.~+/-]{0,40}\d)[\w.~+/-]{24}/g,
  "login in an address": /:\/\/[^\s:/@]{1,64}:(?![$<{[]|(?:your|my)?.?pass(?:word)?@|secret@)[^\s/@]{4,128}@[\w-]/gi,
});
const PASSWORD = "password|passwd|passwort|kennwort|passphrase|\\bpwd?|пароль|رمز عبور|گذرواژه";
const KEY = "secret|api[ _-]?key|(?:secret|access)[ _-]?key|(?:access|auth|api)[ _-]?token|token(?=\\W{1,4}\\w{20})";
const ASSIGNMENT = new RegExp(
  `(?:(?:${PASSWORD})(?: (?:for|für|для|от)(?: [\\p{L}-]{1,20}){1,3}?)?|${KEY})["']?(?: {0,3}[:=]\\s{0,3}| {0,3}\\| {0,3}| - | is | ist | lautet:? )["'„“«]?([^\\s"'“”]{6,200})`,
  "giu",
);
const PLACEHOLDER =
  /^[$<{[%(]|[(<…]|\.\.\.|xxx|example|your|process\.env|^https?:|^\p{L}{1,8}-?\d{1,4}(-\p{L}+)+|^\d+%?-\p{L}+|^(sha|aes|argon|pbkdf|base)-?\d/iu;

function assignments(text: string): Hit[] {
  return [...text.matchAll(ASSIGNMENT)]
    .filter(([, value = ""]) => /\p{L}/u.test(value) && /\d|[!#$%&@+].*\p{L}/u.test(value) && !PLACEHOLDER.test(value))
    .map(({ index }) => ({ kind: "password or key", at: index }));
}

async function hitsIn(content: string): Promise<Hit[]> {
  const { rules } = await import("@secretlint/secretlint-rule-preset-recommend");
  const hits: Hit[] = [];
  for (const rule of rules as unknown as Rule[]) {
    const name = rule.meta.id.replace("@secretlint/secretlint-rule-", "");
    // This rule obeys "secretlint-disable" comments, and a source may not switch the check off.
    if (name === "filter-comments") continue;
    // Messages quote the secret, so only their ids are used. An AWS account number is no credential.
    const report = ({ message, range }: { message: string; range: [number] }) => {
      if (message !== "AWSAccountID") hits.push({ kind: `secretlint rule ${name}`, at: range[0] });
    };
    const scanner = rule.create({ createTranslator: () => (id) => id, report }, { enableIDScanRule: true });
    await scanner.file({ content, filePath: ".npmrc", ext: "" });
  }
  for (const [kind, shape] of OTHER_SHAPES)
    for (const { index } of content.matchAll(shape)) hits.push({ kind, at: index });
  return [...hits, ...assignments(content)];
}

/** The lines that hold a credential, as written or as shown. Several rules may match one, so a line counts once. */
export async function findCredentials(raw: string, shown: string): Promise<{ kind: string; line: number }[]> {
  const kinds = new Map<number, string>();
  for (const text of new Set([withColumnNames(shown), raw])) {
    const lineAt = lineCounter(text);
    for (const { kind, at } of (await hitsIn(text)).sort((a, b) => a.at - b.at)) kinds.set(lineAt(at), kind);
  }
  return [...kinds].map(([line, kind]) => ({ line, kind })).sort((a, b) => a.line - b.line);
}
