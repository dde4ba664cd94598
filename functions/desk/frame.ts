import { createHash } from "node:crypto";
import type { Settings } from "../platform/settings.js";
import { directionOf, escapeText, stylesheetFor } from "../targets/hosted/theme/index.js";
import { REVIEW_SCRIPT, REVIEW_STYLE } from "./page-style.js";

/** The attributes of the desk's own parts. It speaks English, as the alerts do, whatever the article's language. */
export const DESK = 'class="desk" lang="en" dir="ltr"';

const styleOf = (settings: Settings): string => stylesheetFor(settings) + REVIEW_STYLE;

/** A whole page that looks like the site. */
export const frame = (settings: Settings, title: string, body: string): string => `<!DOCTYPE html>
<html lang="${settings.site.language}" dir="${directionOf(settings.site.language)}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} – ${escapeText(settings.site.title)}</title>
<link rel="icon" href="data:,">
<style>${styleOf(settings)}</style>
</head>
<body>
${body}
</body>
</html>
`;

export const messagePage = (settings: Settings, title: string, text: string): string =>
  frame(settings, title, `<main ${DESK}><div class="heading"><h1>${title}</h1></div><p>${escapeText(text)}</p></main>`);

/** Lets the browser run this inline style or script, and no other. */
const hashOf = (inline: string) => `'sha256-${createHash("sha256").update(inline).digest("base64")}'`;

export const headersFor = (settings: Settings): Record<string, string> => ({
  "content-type": "text/html; charset=utf-8",
  "cache-control": "no-store",
  // The address is the key to the draft, so it must not travel on.
  "referrer-policy": "no-referrer",
  "x-robots-tag": "noindex",
  "x-content-type-options": "nosniff",
  "content-security-policy": [
    "default-src 'none'",
    `style-src ${hashOf(styleOf(settings))}`,
    `script-src ${hashOf(REVIEW_SCRIPT)}`,
    "img-src 'self' data:",
    "form-action 'self'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
  ].join("; "),
});
