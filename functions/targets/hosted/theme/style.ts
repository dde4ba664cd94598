import type { Settings } from "../../../platform/settings.js";

const ACCENT = "#b4491f";

/** System fonts only, and logical properties throughout, so right-to-left pages mirror by themselves. */
export const STYLESHEET = `:root {
  color-scheme: light dark;
  --accent: ${ACCENT};
  --paper: #fcfaf6; --wash: #f3efe7; --rule: #e2dcd0; --muted: #675f55; --ink: #221e1a;
  --link: var(--ink);
  --code-keyword: #a3271f; --code-string: #25622c; --code-value: #17589c; --code-name: #6c3a9e;
  --serif: Charter, "Iowan Old Style", "Sitka Text", Cambria, "Noto Serif", Georgia, serif;
  --sans: system-ui, "Segoe UI", Roboto, "Noto Sans", sans-serif;
  --mono: ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace;
  --measure: 42rem; --leading: 1.68; --tight: 1.18; --tracking: -0.018em;
}
@media (prefers-color-scheme: dark) {
  :root { --paper: #171513; --wash: #23201d; --rule: #37322d; --muted: #aaa195; --ink: #ebe5db; }
  :root { --code-keyword: #f59a8f; --code-string: #9ad0a0; --code-value: #8fc1f5; --code-name: #cfaef2; }
}
/* Links take the accent's hue at a lightness that stays readable, whatever the accent is. */
@supports (color: oklch(from red min(l, 0.5) c h)) {
  :root { --link: oklch(from var(--accent) min(l, 0.48) min(c, 0.16) h); }
  @media (prefers-color-scheme: dark) { :root { --link: oklch(from var(--accent) max(l, 0.77) min(c, 0.13) h); } }
}
:root[dir="rtl"] {
  font-size: 106.25%;
  --serif: Vazirmatn, "Noto Naskh Arabic", "SF Arabic", "Geeza Pro", "Segoe UI", Tahoma, serif;
  --sans: Vazirmatn, "Noto Sans Arabic", system-ui, Tahoma, sans-serif;
  --leading: 1.95; --tight: 1.5; --tracking: 0;
}

*, ::before, ::after { box-sizing: border-box; }
html { -webkit-text-size-adjust: 100%; text-size-adjust: 100%; border-top: 4px solid var(--link); background: var(--paper); }
body {
  display: flex; flex-direction: column; min-height: calc(100vh - 4px);
  max-width: calc(var(--measure) + 2.5rem); margin: 0 auto; padding: 0 1.25rem;
  color: var(--ink); font: clamp(1.0625rem, 1rem + 0.3vw, 1.1875rem) / var(--leading) var(--serif);
  overflow-wrap: anywhere;
}
main { flex: 1; padding-block: clamp(2rem, 6vw, 4rem); }
h1, h2, h3, h4, h5, h6 { margin: 0; line-height: var(--tight); letter-spacing: var(--tracking); text-wrap: balance; hyphens: auto; hyphenate-limit-chars: 12 4 4; }
[hidden] { display: none !important; }
a { color: var(--link); text-decoration-thickness: 1px; text-underline-offset: 0.2em; }
a:hover { text-decoration-thickness: 2px; }
:focus-visible { outline: 2px solid var(--link); outline-offset: 3px; border-radius: 2px; }
::selection { background: color-mix(in srgb, var(--accent) 25%, transparent); }
.skip { position: absolute; top: -5rem; padding: 0.5rem 1rem; background: var(--paper); }
.skip:focus { top: 0.5rem; }

.masthead nav, .colophon, .meta, .label, .cards time, .tags, .pager, .neighbours small, .disclosure, .correction, .search {
  font: 0.875rem / 1.6 var(--sans);
}
.masthead, .colophon { display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: 0.25rem 1.5rem; }
.masthead { padding-block: 1.1rem 0.7rem; border-bottom: 1px solid var(--rule); }
.colophon { padding-block: 1.25rem 2.5rem; border-top: 1px solid var(--rule); color: var(--muted); }
.colophon p { margin: 0; }
.masthead nav, .colophon nav { display: flex; flex-wrap: wrap; gap: 0 1rem; }
.masthead nav a, .colophon a { justify-content: center; color: var(--muted); }
/* Whatever is not a link within a sentence has room for a fingertip. */
:is(.masthead, .colophon, .pager, .tags, .related) a, .tags li > span { display: flex; align-items: center; min-width: 44px; min-height: 44px; }
:is(.neighbours a, .search input, .search button, .more, .prose summary) { min-height: 44px; }
.brand { display: flex; align-items: center; gap: 0.6rem; color: inherit; font-size: 1.3rem; font-weight: 700; line-height: var(--tight); letter-spacing: var(--tracking); }
.brand img { height: 2rem; max-width: 10rem; object-fit: contain; }
:is(.masthead, .colophon, .cards, .tags, .neighbours, .pager) a { text-decoration: none; }
:is(.masthead, .colophon, .cards, .tags, .neighbours) a:hover { color: var(--link); }

.heading { margin-bottom: 2.25rem; }
.heading h1 { font-size: clamp(1.9rem, 1.35rem + 2.6vw, 2.85rem); }
.meta { margin: 0.8rem 0; color: var(--muted); }
.meta:first-child { margin-top: 0; }
.meta span { margin-inline-start: 0.6em; padding-inline-start: 0.85em; border-inline-start: 1px solid var(--rule); }
.standfirst { margin: 1.1rem 0 0; color: var(--muted); font-size: 1.15em; line-height: calc(var(--leading) - 0.15); text-wrap: pretty; }
.correction { margin: 0 0 1.75rem; padding: 0.9rem 1.1rem; border-inline-start: 3px solid var(--link); background: var(--wash); font-size: 0.9375rem; }
.correction strong { display: block; }
article > footer { margin-top: 2.75rem; }
.disclosure { margin: 0 0 1.25rem; color: var(--muted); }

.prose :is(p, ul, ol, dl, blockquote, pre, figure, details, .table) { margin: 0 0 1.25em; }
.prose > :is(figure, blockquote, .table) { margin-block: 1.75em; }
.prose > :first-child { margin-top: 0; }
.prose li > :is(ul, ol), .prose blockquote > :last-child { margin-bottom: 0; }
.prose :is(h2, h3, h4, h5, h6) { margin: 1.9em 0 0.6em; font-size: 1em; scroll-margin-top: 1rem; }
.prose h2 { font-size: 1.4em; }
.prose h3 { font-size: 1.15em; }
.prose :is(ul, ol) { padding-inline-start: 1.5em; }
.prose li { margin-block: 0.35em; }
.prose li > p { margin-bottom: 0.7em; }
.prose ol { padding-inline-start: 1.75em; }
.prose ::marker { color: var(--link); }
.prose ol > ::marker { font: 600 0.9em var(--sans); font-variant-numeric: tabular-nums; }
.prose ol:lang(fa) { list-style-type: persian; }
.prose blockquote { padding-inline-start: 1.2em; border-inline-start: 3px solid var(--link); }
.prose > blockquote { font-size: 1.08em; }
.prose img { max-width: 100%; height: auto; border-radius: 4px; vertical-align: middle; }
/* Dark lines on nothing would vanish into dark paper. */
@media (prefers-color-scheme: dark) { .prose img { background: #f6f3ee; color: #221e1a; } }
.prose summary { padding-block: 0.4rem; font-weight: 700; cursor: pointer; }
.prose dt { font-weight: 700; }
.prose mark { background: color-mix(in srgb, var(--accent) 22%, transparent); color: inherit; }
/* The outline keeps a white screenshot apart from the paper, and a tall photograph stays within one screen. */
.prose figure img { display: block; max-height: 85vh; object-fit: contain; outline: 1px solid var(--rule); outline-offset: -1px; }
.prose figcaption { margin-top: 0.6rem; color: var(--muted); font: 0.875rem / 1.6 var(--sans); }
.prose hr { width: 4rem; margin: 2.5em auto; border: 0; border-top: 1px solid var(--muted); }
.prose code { padding: 0.12em 0.3em; border-radius: 4px; background: var(--wash); font: 0.82em var(--mono); direction: ltr; unicode-bidi: isolate; }
.prose :not(pre) > code { white-space: pre-wrap; -webkit-box-decoration-break: clone; box-decoration-break: clone; }
.prose pre { overflow-x: auto; margin-bottom: 1.5rem; padding: 0.9rem 1.1rem; border: 1px solid var(--rule); border-radius: 6px; background: var(--wash); direction: ltr; font: 0.78em / 1.6 var(--mono); tab-size: 4; }
.prose pre code { padding: 0; background: none; font: inherit; }
.prose :is(th, td) code { font-size: 0.9em; white-space: pre; }
.hljs-comment, .hljs-quote, .hljs-meta { color: var(--muted); }
.hljs-keyword, .hljs-selector-tag, .hljs-name, .hljs-doctag, .hljs-deletion { color: var(--code-keyword); }
.hljs-string, .hljs-regexp, .hljs-addition { color: var(--code-string); }
.hljs-number, .hljs-literal, .hljs-symbol, .hljs-attr, .hljs-attribute, .hljs-variable { color: var(--code-value); }
.hljs-title, .hljs-section, .hljs-built_in, .hljs-type, .hljs-selector-class { color: var(--code-name); }
.prose sup { line-height: 0; }
.footnotes { color: var(--muted); font-size: 0.85em; }
/* A shadow shows at each edge that hides more. The paper-coloured layers scroll with the table, and cover it at the ends. */
.table {
  overflow-x: auto;
  background:
    linear-gradient(to right, var(--paper) 40%, transparent) left / 2.5rem 100% no-repeat local,
    linear-gradient(to left, var(--paper) 40%, transparent) right / 2.5rem 100% no-repeat local,
    linear-gradient(to right, var(--rule), transparent) left / 0.9rem 100% no-repeat,
    linear-gradient(to left, var(--rule), transparent) right / 0.9rem 100% no-repeat;
}
table { width: 100%; border-collapse: collapse; font: 0.85em / 1.5 var(--sans); font-variant-numeric: tabular-nums; overflow-wrap: normal; }
/* A wide table scrolls rather than put one word on each line. */
:is(th, td):not(.long) { white-space: nowrap; }
.long { min-width: 11em; }
th, td { padding: 0.6em 0; padding-inline-end: 1.2em; border-bottom: 1px solid var(--rule); text-align: start; vertical-align: top; }
th { border-bottom-color: var(--ink); font-weight: 600; vertical-align: bottom; }
:is(th, td):last-child { padding-inline-end: 0; }
/* A cell such as "30 m" keeps its own direction. */
:where([dir="rtl"]) :is(th, td) { unicode-bidi: plaintext; text-align: right; }
.left { text-align: left; } .center { text-align: center; } .right { text-align: right; }

.intro { max-width: 32em; margin-bottom: 2.5rem; color: var(--muted); font-size: 1.2em; font-weight: 400; line-height: 1.5; letter-spacing: 0; }
.label { margin-bottom: 1.5rem; color: var(--muted); font-weight: 600; letter-spacing: 0; }
.cards { margin: 0; padding: 0; list-style: none; }
.cards li { position: relative; display: grid; gap: 0.3rem 1.5rem; align-items: baseline; padding-block: 1.4rem; border-top: 1px solid var(--rule); }
.cards time { color: var(--muted); }
.cards h2 { font-size: 1.15em; line-height: calc(var(--tight) + 0.12); text-wrap: pretty; }
.cards a { color: inherit; }
.cards a::after { content: ""; position: absolute; inset: 0; }
.cards p { margin: 0.4rem 0 0; color: var(--muted); font-size: 0.9em; line-height: calc(var(--leading) - 0.12); }
@media (min-width: 40rem) { .cards li { grid-template-columns: 9rem 1fr; } }
.home .cards li:first-child { grid-template-columns: 1fr; gap: 0.6rem; padding-block: 0 2.5rem; border: 0; }
.home .cards li:first-child time { color: var(--link); font-weight: 600; }
.home .cards li:first-child h2 { font-size: clamp(1.75rem, 1.3rem + 2.2vw, 2.5rem); line-height: var(--tight); text-wrap: balance; }
.home .cards li:first-child p { margin-top: 0.8rem; font-size: 1.05em; }

.tags { display: flex; flex-wrap: wrap; gap: 0.5rem; margin: 0; padding: 0; list-style: none; }
.tags li > * { justify-content: center; gap: 0.3em; padding: 0.3rem 1rem; border-radius: 22px; background: var(--wash); color: inherit; }
.tags small { color: var(--muted); }
.pager { display: flex; gap: 1.5rem; margin: 1rem 0 0; font-weight: 600; }
.pager a { white-space: pre; }
.pager a:hover { text-decoration: underline; }
.pager [rel="next"] { margin-inline-start: auto; }
/* These two marks mirror in right-to-left text; arrows do not. */
:is(.pager [rel="prev"], .neighbours [rel="prev"] small)::before { content: "‹ " / ""; }
:is(.pager [rel="next"], .neighbours [rel="next"] small)::after { content: " ›" / ""; }
.related { margin-top: 3rem; padding-top: 1.5rem; border-top: 1px solid var(--rule); }
.related .label { margin-bottom: 0.25rem; }
.related ul { margin: 0; padding: 0; list-style: none; }
.related a { padding-block: 0.3rem; line-height: 1.35; }
.related + .neighbours { margin-top: 1.5rem; }
.neighbours { display: grid; grid-template-columns: 1fr 1fr; gap: 1.5rem; margin-top: 3rem; padding-top: 1.5rem; border-top: 1px solid var(--rule); }
.neighbours a { color: inherit; font-size: 0.92em; font-weight: 700; line-height: calc(var(--tight) + 0.2); }
.neighbours small { display: block; margin-bottom: 0.25rem; color: var(--muted); }
.neighbours [rel="next"] { grid-column: 2; text-align: end; }

.search { display: grid; grid-template-columns: 1fr auto; gap: 0.5rem; }
.search label { grid-column: 1 / -1; color: var(--muted); }
.search :is(input, button), .more { min-width: 0; padding: 0.6rem 1rem; border: 1px solid var(--muted); border-radius: 6px; background: none; color: inherit; font: 1rem / 1.5 var(--sans); }
.search button { border-color: var(--ink); background: var(--ink); color: var(--paper); cursor: pointer; }
.more { width: 100%; cursor: pointer; }

@media print { .masthead nav, .colophon, .related, .neighbours, .skip { display: none; } .prose pre { white-space: pre-wrap; } }
`;

export const accentOf = ({ site }: Settings): string => site.accent ?? ACCENT;

/** The theme's stylesheet with the owner's accent. */
export const stylesheetFor = (settings: Settings): string => STYLESHEET.replace(ACCENT, accentOf(settings));

/** A rising sun, for a site with no logo. */
export const iconFor = (settings: Settings): string =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="7" fill="${accentOf(settings)}"/><path d="M7 20a9 9 0 0 1 18 0zm-2 2h22v2H5z" fill="#fff"/></svg>\n`;
