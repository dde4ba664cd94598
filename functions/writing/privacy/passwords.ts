import { oneOf } from "../../platform/patterns.js";
import type { Match } from "./finding.js";

// A password has no format, so each of these is a guess from the words before it.

const PASSWORD = oneOf(
  "pass(?:word|wd|wort|phrase|code)|kennwort",
  "(?<![a-z])pwd?",
  "(?:wlan|wi-?fi|netzwerk|network)[ -]?(?:schlüssel|key)",
  "(?<![a-z])pass(?=[\"']? ?[:=])",
  "mot de passe|(?<![a-z])mdp|contraseña|(?<![a-z])clave|пароль|رمز عبور|گذرواژه",
);
const KEY = oneOf(
  "secret",
  "(?:api|secret|access)[ _-]?key",
  "(?:access|auth|api)[ _-]?token",
  String.raw`token(?=\W{1,4}\w{20})`,
);
const NUMERIC_CODE = oneOf(
  String.raw`(?<!\p{L})(?:pin|puk|пин|پین)(?:[ -]?(?:code|number|nummer|код|کد))?`,
  "(?:door|alarm|gate|safe|lock|keypad|access|entry|unlock) (?:code|combination)",
  "(?:code|combination)(?= (?:for|to) the (?:[a-z]+ )?(?:door|gate|alarm|safe|lock|box))",
  "(?:tür|alarm|zugangs|tresor)code|geheimzahl|digicode|code (?:secret|d.accès)|c[oó]digo de (?:acceso|alarma)",
  "код (?:доступа|домофона|от сейфа)|رمز",
);
const LOGIN = oneOf(
  "log-?in|credentials|creds|user(?:name)? ?/ ?pass(?:word)?|zugang(?:sdaten)?|identifiants|логин|wi-?fi|wlan",
);

/** As in "the password for the wifi". */
const WHAT_FOR = String.raw`(?: (?:for|to|on|für|zum|pour|du|de|del|para|для|от)(?: [\p{L}-]{1,20}){1,3}?| \([^()\n]{1,20}\))?`;
const IS = String.raw`\s(?:is|is now|will be|ist|lautet|est|es|это):?\s`;
const SEPARATOR = oneOf(String.raw` {0,3}[:=]\s{0,3}`, String.raw` {0,3}\| {0,3}`, " [-—] ", IS);
const QUOTE = `["'„“«‘]`;
const VALUE = String.raw`(?<value>[^\s"'“”»’]{4,200})`;

const mixesLettersAndOthers = (value: string) =>
  value.length >= 6 && /\p{L}/u.test(value) && /\d|[!#$%&@+].*\p{L}/u.test(value);

interface Guess {
  kind: string;
  pattern: RegExp;
  /** Whether the value could be a secret. `before` is all that the pattern matched before it. */
  accepts?(value: string, before: string): boolean;
}

const pattern = (source: string, flags = "giu") => new RegExp(source, `d${flags}`);

const GUESSES: Guess[] = [
  {
    // Password: Sommer2024
    kind: "password or key",
    pattern: pattern(`(?:${PASSWORD}${WHAT_FOR}|${KEY})["']?${SEPARATOR}${QUOTE}?${VALUE}`),
    accepts: (value, before) => mixesLettersAndOthers(value) && !isTheAccount(value, before),
  },
  {
    // We changed the password to Sommer2024. Use password Sommer2024.
    kind: "password",
    pattern: pattern(
      String.raw`(?:(?:changed?|(?:re)?set) (?:\p{L}+ ){1,2}password to|(?:use|with|mit) passwor[dt]) ${VALUE}`,
    ),
    accepts: mixesLettersAndOthers,
  },
  {
    // The password is "blue horse battery"
    kind: "password",
    pattern: pattern(`${PASSWORD}${WHAT_FOR}["']?(?: ?[:=] ?|${IS})${QUOTE}(?<value>[^\n"'“”»’]{4,60})(?=["'“”»’])`),
    // The prompt "Password: " ends a string, and what follows it is none.
    accepts: (value) => !/^[\s,);]/.test(value),
  },
  {
    // Password: sunflower, with nothing after it on the line
    kind: "password",
    pattern: pattern(String.raw`${PASSWORD}${WHAT_FOR} ?: +(?<value>[\p{L}-]{6,80})(?= *$)`, "gimu"),
  },
  {
    // mysql -u root -pSommer2024, curl -u anna:Sommer2024
    kind: "password",
    pattern: pattern(
      String.raw`(?:\b(?:mysql|mariadb)\w* [^\n]{0,80}?(?<= )-p|\bcurl [^\n]{0,80}?(?:-u|--user) ["']?[^\s:]{1,64}:)${VALUE}`,
      "gu",
    ),
  },
  {
    // Digicode : 47A11, CVV 123
    kind: "PIN or passcode",
    pattern: pattern(
      String.raw`(?:${NUMERIC_CODE} ?: ?(?=\d+[A-D]\d)|\bCV[VC]:? (?=\d{3}))(?<value>[\dA-D]{3,8})(?!\w)`,
    ),
  },
  {
    // DB_PASS=sunshine
    kind: "password",
    pattern: pattern(
      `(?:PASSWORD|PASSWD|(?<![A-Z])PASS|_PWD?|_SECRET)["']?(?:=|(?<=_[A-Z]+)(?: = |: ))["']?${VALUE}`,
      "gu",
    ),
  },
  {
    // MAILER_KEY=9f3k2m8x1q7z
    kind: "key",
    pattern: pattern(`_(?:KEY|TOKEN)["']?(?: ?= ?|: )["']?${VALUE}`, "gu"),
    accepts: (value) => value.length >= 12 && mixesLettersAndOthers(value),
  },
  {
    // The PIN is 4711
    kind: "PIN or passcode",
    pattern: pattern(
      String.raw`(?:default |factory |standard-)?(?:${NUMERIC_CODE}|${PASSWORD})${WHAT_FOR}(?:${SEPARATOR}| )${QUOTE}?(?<value>\d{3,4}(?: \d{3,4})+|\d{4,24})(?![\w-]|[.,]\d)`,
    ),
    // What a device is shipped with is in its manual, and "pin 1024" is a part of a socket.
    accepts(value, before) {
      const isIndianPostalCode = /^PIN( code:?)? $/i.test(before) && /^[1-9]\d{5}$/.test(value);
      return !/^(default|factory|standard)/i.test(before) && !/^[Pp]in $/.test(before) && !isIndianPostalCode;
    },
  },
  {
    // Login: admin / Sommer2024
    kind: "login",
    pattern: pattern(String.raw`${LOGIN}${WHAT_FOR}(?: ?[:=]\s{0,3}|${IS})[^\s/:]{2,64} ?/ ?${VALUE}`),
    accepts(value, before) {
      const user = /([^\s:=]+) ?\/ ?$/.exec(before)?.[1] ?? "";
      const isAccountName = /^(admin\w*|root|user|guest|office)$|[@\d_\\]/i.test(user);
      const isAddress = user.includes(".") && !user.includes("@") && !before.endsWith(" ");
      return value !== user && !isAddress && (isAccountName || mixesLettersAndOthers(value));
    },
  },
  {
    // postgres://app:q7Zk2Lw9@db.internal
    kind: "login in an address",
    pattern: pattern(String.raw`://[^\s:/@]{0,64}:(?<value>[^\s/@]{3,128})@(?=[\w[-])`),
    // A manual repeats the user's name, as in postgres:postgres@localhost.
    accepts: (value, before) => before !== `://${value}:`,
  },
  {
    // Authorization: Bearer 9f3k2m8x1q7z…
    kind: "bearer token",
    pattern: pattern(String.raw`\bBearer (?<value>[\w.~+/-]{24,2000})`, "gu"),
    accepts: (value) => /\d/.test(value),
  },
];

/** In "the password for your account - pat@harbour.test - was changed", the address is the account. */
const isTheAccount = (value: string, before: string) =>
  !/[:=]\s*["']?$/.test(before) && /^[\w.+-]+@[\w.-]+\.[a-z]{2,}$/i.test(value);

/** Values that stand for a secret, or describe one. */
const PLACEHOLDERS = [
  // $DB_PASS, ${PASSWORD}, {{ password }}, %PASSWORD%, <password>, [password]
  /^(?:\$[A-Z_{(]|\$[a-z_]+$|[<{[%(])/,
  // changeme123, YOUR_KEY_1, my-secret-pw
  /change[_-]?(?:me|this|it)|replace[_-]?(?:me|this)|example|placeholder|redacted|your|dummy|xxx/i,
  /^(?:my|some|a|the|super|top|strong|secure|new|old|db|root|user|[_-])*(?:secret|pass(?:word|wd|wort)?|pwd?|[_-])+$/i,
  // A value that is left out: abc..., ****
  /\.\.\.|…|^[*•x]+$/,
  // Code that fetches it: getenv("PASS"), settings.PASSWORD2
  /\w[(<[]|^(?:self|this|req|request|process|os|env|config|settings|args|user|form|var|secrets|options)\./i,
  // A switch or a type
  /^(?:true|false|none|null|string|required|optional|hidden|unset|empty|prompt)$/i,
  // What became of it
  /^(?:(?:un)?changed|forgotten|unknown|expired|disabled|enabled|generated|encrypted|random|strong|default|mandatory|erforderlich|geändert|unbekannt|requis|obligatori[ao])$/i,
  // Where it is kept: https://vault, /run/secrets/db1
  /^(?:https?:|~?\/[a-z.]+\/|\.\/)/,
  // What it is like: AES-256-encrypted, 12-character, sha256
  /^\p{L}{1,8}-?\d{1,4}(?:-\p{L}+)+|^\d+%?-\p{L}+|^(?:sha|aes|argon|pbkdf|base)-?\d/iu,
];

/** Values that the words before them give away as a password, a PIN or a key. */
export function findPasswords(text: string): Match[] {
  // Several guesses may fit one value, and the first one names it.
  const byOffset = new Map<number, Match>();
  for (const { kind, pattern, accepts } of GUESSES) {
    for (const match of text.matchAll(pattern)) {
      const [at = 0, end] = match.indices?.groups?.value ?? [];
      // The end of the sentence is no part of it.
      const value = text.slice(at, end).replace(/(?<=[^.])[.,;)]$/, "");
      const isSecret = (accepts?.(value, text.slice(match.index, at)) ?? true) && !isPlaceholder(value);
      if (isSecret && !byOffset.has(at))
        byOffset.set(at, { kind: `a credential (${kind})`, at, written: value, value });
    }
  }
  return [...byOffset.values()];
}

const isPlaceholder = (value: string) => PLACEHOLDERS.some((placeholder) => placeholder.test(value));
