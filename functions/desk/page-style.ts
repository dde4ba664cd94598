/** Added to the site's own stylesheet. A tapped sentence's passages are a `:target`, so they need no script. */
export const DESK_STYLE = `
main { padding-block: 1.5rem 3rem; }
.masthead { gap: 0; padding-block: 0.75rem 0; }
.masthead nav { flex-basis: 100%; justify-content: space-between; gap: 0; }
.masthead nav a { justify-content: center; }
.masthead nav [aria-current] { box-shadow: inset 0 -3px var(--link); color: var(--ink); font-weight: 600; }

.desk, .passages { font: 1rem / 1.5 var(--sans); }
:root[dir="rtl"] .desk { line-height: 1.8; }
.desk h1 { margin-bottom: 1.25rem; font: 700 1.75rem / var(--tight) var(--serif); hyphens: auto; }
.desk h2 { margin-block: 2rem 0.75rem; font-size: 1.1rem; }
.desk p { margin: 0 0 0.75rem; }
.desk small, .hint { color: var(--muted); font-size: 0.875rem; }
.english { display: block; white-space: pre-line; unicode-bidi: plaintext; text-align: start; }
.notice { margin-bottom: 1rem; padding: 0.9rem 1.1rem; border-inline-start: 3px solid var(--muted); background: var(--wash); }
.notice.problem { border-color: var(--link); }
.desk .notice > :last-child { margin-bottom: 0; }
.desk .notice h2 { margin: 0; font-size: 1rem; }
.notice ul, .rows, .runs { margin: 0; padding: 0; list-style: none; }
.notice li { margin-top: 0.6rem; }
.desk q { display: block; font: 1.05rem / 1.4 var(--serif); }
.desk pre { margin: 0 0 1rem; padding: 0.9rem 1.1rem; background: var(--wash); font: 0.875rem / 1.5 var(--mono); white-space: pre-wrap; }
.desk .text { white-space: pre-wrap; unicode-bidi: plaintext; }

.rows a { display: block; padding-block: 0.75rem; border-top: 1px solid var(--rule); color: inherit; text-decoration: none; }
.rows strong { color: var(--link); }
.rows small, .runs small { display: block; }
.runs li { padding-block: 0.4rem; }
.facts { margin: 0 0 1rem; }
.facts div { padding-block: 0.7rem; border-top: 1px solid var(--rule); }
.facts dt { color: var(--muted); font-size: 0.875rem; }
.facts dd { margin: 0; }
.facts dd small { display: block; }
:is(.facts, .notice, .desk .pager, .address) a { display: inline-block; padding-block: 0.75rem; }
.facts a, .notice > a:only-child { margin-block: -0.75rem; font-weight: 600; }
.facts small a { margin-top: 0.75rem; font-weight: 400; }

.desk form { display: grid; gap: 1rem; margin-top: 0.75rem; }
.desk form p { margin: 0; }
.desk :is(button, .button) {
  display: block; width: 100%; padding: 0.85rem; border: 1px solid var(--ink); border-radius: 8px;
  background: var(--ink); color: var(--paper); font: 600 1rem / 1.5 var(--sans); text-align: center; text-decoration: none; cursor: pointer;
}
.desk .button { margin-top: 0.75rem; }
.desk :is(button, .button).quiet { border-color: var(--muted); background: none; color: inherit; }
.desk details { margin-top: 0.75rem; border: 1px solid var(--muted); border-radius: 8px; }
.desk form details { margin: 0; }
.desk summary { padding: 0.85rem 1rem; font-weight: 600; cursor: pointer; }
.desk details > :is(form, div) { display: grid; gap: 1rem; margin: 0; padding: 0.25rem 1rem 1rem; }
.desk .plain details { margin: 0; border: 0; border-top: 1px solid var(--rule); border-radius: 0; }
.desk .plain summary { padding-inline: 0; font-weight: 400; }
.desk .plain details > div { gap: 0; padding: 0 0 1rem; }
.desk fieldset { min-width: 0; margin: 0; padding: 0; border: 0; }
.desk legend { padding: 0; font-weight: 600; }
.option { display: flex; align-items: center; gap: 0.6rem; min-height: 2.75rem; }
.option input { flex: none; width: 1.5rem; height: 1.5rem; margin: 0; accent-color: var(--link); }
.desk :is(textarea, [type="text"], [type="search"], [type="date"], [type="file"]) {
  display: block; width: 100%; min-height: 2.75rem; margin-top: 0.3rem; padding: 0.6rem;
  border: 1px solid var(--muted); border-radius: 6px; background: none; color: inherit; font: inherit;
}
/* Each paragraph takes its own direction, as on the site. */
.desk textarea { unicode-bidi: plaintext; }
.desk form.find { grid-template-columns: 1fr auto; align-items: end; gap: 0.5rem; margin-bottom: 1rem; }
.desk .find button { padding: 0.6rem 1rem; }
.desk form.last { margin-top: 2.5rem; }

.preamble { margin-bottom: 1.75rem; padding-bottom: 0.4rem; border-bottom: 1px solid var(--rule); }
.preamble > p { color: var(--muted); font-size: 0.9rem; }
section.desk { margin-top: 2.5rem; border-top: 1px solid var(--rule); }
.choice { margin-block: 0.75rem 1rem; }
.choice img { display: block; max-width: 100%; margin-bottom: 0.5rem; }
.left-out .english::first-letter { text-transform: uppercase; }
.sentence { color: inherit; text-decoration: underline dotted color-mix(in srgb, var(--muted) 55%, transparent) 1px; }
.sentence:is(:hover, :focus) { background: color-mix(in srgb, var(--accent) 14%, transparent); }
.sentence .link { color: var(--link); text-decoration: underline; }
.passages {
  display: none; position: fixed; inset: auto 0 0; z-index: 1; max-width: calc(var(--measure) + 2.5rem); max-height: 62vh;
  margin: 0 auto; padding: 0.5rem 1.25rem 1.25rem; overflow-y: auto; outline: 0;
  border-top: 3px solid var(--link); background: var(--wash); box-shadow: 0 -0.5rem 2rem rgb(0 0 0 / 0.25);
}
.passages:target { display: block; }
.passages > div { display: flex; align-items: center; justify-content: space-between; }
.passages > div a { padding-block: 0.7rem; padding-inline-start: 1.5rem; font-weight: 600; }
.passages > p { margin: 0 0 0.75rem; font-family: var(--serif); }
.passages .links { font: 0.9rem / 1.5 var(--sans); }
.passage { margin: 0.6rem 0 0; padding: 0.7rem 0.9rem; border-radius: 6px; background: var(--wash); }
.passages .passage { background: var(--paper); }
.passage small { display: block; color: var(--muted); }
.passage div { white-space: pre-line; }
#closed { position: fixed; top: 0; }
`;
