/** Added to the site's own stylesheet. A tapped sentence's passages are a `:target`, so they need no script. */
export const REVIEW_STYLE = `
.desk, .passages { font: 1rem / 1.5 var(--sans); }
.desk p { margin: 0 0 0.75rem; }
header.desk { padding-block: 1.1rem 0.4rem; border-bottom: 1px solid var(--rule); color: var(--muted); font-size: 0.9rem; }
header.desk strong { color: var(--ink); }
main { padding-top: 1.75rem; }
.problem { padding: 0.9rem 1.1rem; border-inline-start: 3px solid var(--link); background: var(--wash); white-space: pre-line; }
.doubts { margin-bottom: 0.75rem; padding: 0.9rem 1.1rem; border-inline-start: 3px solid var(--link); background: var(--wash); color: var(--ink); }
.desk .doubts h2 { margin: 0; font: 600 1rem / 1.5 var(--sans); }
.doubts ul { margin: 0; padding: 0; list-style: none; }
.doubts li { margin-top: 0.6rem; }
.doubts q { display: block; font: 1.05rem / 1.4 var(--serif); }
.sentence { color: inherit; text-decoration: underline dotted color-mix(in srgb, var(--muted) 55%, transparent) 1px; }
.sentence:is(:hover, :focus) { background: color-mix(in srgb, var(--accent) 14%, transparent); }
.passages {
  display: none; position: fixed; inset: auto 0 0; z-index: 1; max-width: calc(var(--measure) + 2.5rem); max-height: 62vh;
  margin: 0 auto; padding: 0.5rem 1.25rem 1.25rem; overflow-y: auto; outline: 0;
  border-top: 3px solid var(--link); background: var(--wash); box-shadow: 0 -0.5rem 2rem rgb(0 0 0 / 0.25);
}
.passages:target { display: block; }
.passages > div { display: flex; align-items: center; justify-content: space-between; }
.passages > div a { padding: 0.7rem 0 0.7rem 1.5rem; font-weight: 600; }
.passages > p { margin: 0 0 0.75rem; font-family: var(--serif); }
.passages blockquote { margin: 0.6rem 0 0; padding: 0.7rem 0.9rem; border-radius: 6px; background: var(--paper); white-space: pre-line; }
.passages small { display: block; color: var(--muted); }
#closed { position: fixed; top: 0; }
section.desk { margin-top: 2.5rem; padding-top: 1.5rem; border-top: 1px solid var(--rule); }
.desk h2 { margin-bottom: 1rem; font-size: 1.1rem; }
.desk button { width: 100%; padding: 0.85rem; border: 1px solid var(--ink); border-radius: 8px; background: var(--ink); color: var(--paper); font: 600 1rem / 1.5 var(--sans); cursor: pointer; }
/* It would publish the unedited text, so it gives way to the open form. */
.desk:has(details[open]) > form { display: none; }
.desk details { margin-top: 0.75rem; border: 1px solid var(--muted); border-radius: 8px; }
.desk summary { padding: 0.85rem 1rem; font-weight: 600; cursor: pointer; }
.desk details form { display: grid; gap: 1rem; padding: 0.25rem 1rem 1rem; }
.desk fieldset { margin: 0; padding: 0; border: 0; }
.desk legend { padding: 0; font-weight: 600; }
.desk fieldset label { display: flex; align-items: center; gap: 0.6rem; padding-block: 0.5rem; }
.left-out li::first-letter { text-transform: uppercase; }
.choice { margin-block: 0.75rem 1rem; }
.choice img { display: block; max-width: 100%; margin-bottom: 0.5rem; }
.choice p { margin-bottom: 0.25rem; }
.sentence .link { color: var(--link); text-decoration: underline; }
.passages .links { font: 0.9rem / 1.5 var(--sans); overflow-wrap: anywhere; }
.desk :is([type="radio"], [type="checkbox"]) { flex: none; width: 1.25rem; height: 1.25rem; margin: 0; accent-color: var(--link); }
.desk :is(textarea, [type="text"]) { display: block; width: 100%; margin-top: 0.3rem; padding: 0.6rem; border: 1px solid var(--muted); border-radius: 6px; background: none; color: inherit; font: inherit; }
`;

/** Ticks a picture in both forms at once. Offers the chosen reason's rule for editing, unless the owner has typed their own. */
export const REVIEW_SCRIPT = `
for (const box of document.querySelectorAll("[type=checkbox]")) {
  box.addEventListener("change", () => {
    for (const twin of document.getElementsByName(box.name)) twin.checked = box.checked;
  });
}
const words = document.querySelector("[name=words]");
let offered = "";
for (const reason of document.querySelectorAll("[name=reason]")) {
  reason.addEventListener("change", () => {
    if (words.value === offered) words.value = offered = reason.dataset.rule;
  });
}
`;
