import { createHash } from "node:crypto";
import { html, raw } from "hono/html";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { Settings } from "../platform/settings.js";
import { directionOf, stylesheetFor } from "../targets/hosted/theme/index.js";
import { DESK_SCRIPT } from "./page-script.js";
import { DESK_STYLE } from "./page-style.js";
import type { Visit } from "./visit.js";
import type { Html } from "./voice.js";

/** By the word for each. */
const TABS = { today: "./", add: "add", queue: "queue", setAside: "set-aside", posts: "posts" } as const;

export interface Page {
  title: string;
  main: Html;
  tab?: keyof typeof TABS;
  status?: ContentfulStatusCode;
}

const styleOf = (settings: Settings): string => stylesheetFor(settings) + DESK_STYLE;

/** Lets the browser run this inline style or script, and no other. */
const hashOf = (inline: string) => `'sha256-${createHash("sha256").update(inline).digest("base64")}'`;

const policyOf = (settings: Settings) =>
  [
    "default-src 'none'",
    `style-src ${hashOf(styleOf(settings))}`,
    `script-src ${hashOf(DESK_SCRIPT)}`,
    "img-src 'self' data:",
    "connect-src 'self'",
    "form-action 'self'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
  ].join("; ");

function masthead(visit: Visit, current: Page["tab"]): Html {
  const { platform, voice } = visit.var;
  const tabs = (Object.keys(TABS) as (keyof typeof TABS)[]).map(
    (tab) => html`<a href="${TABS[tab]}"${tab === current && raw(' aria-current="page"')}>${voice.words[tab]}</a>`,
  );
  return html`<header class="masthead">
<a class="brand" href="./"><bdi>${platform.settings.site.title}</bdi></a>
<nav aria-label="${voice.words.desk}">${tabs}</nav>
</header>`;
}

/** A whole page that looks like the site. It names the site only to someone who is signed in. */
export function show(visit: Visit, { title, main, tab, status = 200 }: Page): Response | Promise<Response> {
  const { platform, voice, isSignedIn } = visit.var;
  const { settings } = platform;
  const { site } = settings;
  const page = html`<!DOCTYPE html>
<html lang="${site.language}" dir="${directionOf(site.language)}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}${isSignedIn && ` – ${site.title}`}</title>
<link rel="icon" href="data:,">
<style>${raw(styleOf(settings))}</style>
</head>
<body lang="${voice.tag}" dir="${voice.direction}">
${isSignedIn && masthead(visit, tab)}
<main>
${main}
</main>
<script>${raw(DESK_SCRIPT)}</script>
</body>
</html>
`;
  return visit.html(page, status, { "content-security-policy": policyOf(settings) });
}

/** A page of the desk's own, below a heading. */
export const showHeaded = (visit: Visit, { main, ...page }: Page) =>
  show(visit, { ...page, main: html`<div class="desk"><h1><bdi>${page.title}</bdi></h1>\n${main}</div>` });

/** For a source, a post or a page that is not there. */
export function showGone(visit: Visit) {
  const { words } = visit.var.voice;
  return showHeaded(visit, { title: words.gone, main: html`<p>${words.goneText}</p>`, status: 404 });
}
