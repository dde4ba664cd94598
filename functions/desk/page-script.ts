// Every page works without this script, except for uploads that one request cannot carry.

import { PIECE_BYTES } from "./uploads.js";

/** What is typed into a form with `data-keep` stays in the browser until a page says that it was used. */
const KEEP_TYPED_TEXT = `
// A browser may refuse to store anything.
const load = (store, name) => { try { return JSON.parse(window[store].getItem("dawnpost " + name)) ?? []; } catch { return []; } };
function put(store, name, texts) {
  try {
    if (texts.length > 0) window[store].setItem("dawnpost " + name, JSON.stringify(texts));
    else window[store].removeItem("dawnpost " + name);
  } catch {}
}
// Several tabs may have the same form, so each text has an id. The shared list of them outlives the tabs.
const kept = {
  read: (name) => load("sessionStorage", name)[0] ?? load("localStorage", name).at(-1),
  replace(name, id, texts) {
    put("sessionStorage", name, texts);
    put("localStorage", name, [...load("localStorage", name).filter((other) => other.id !== id), ...texts]);
  },
};
const isBox = (field) => field.type === "checkbox" || field.type === "radio";
const nameOf = (field) => (isBox(field) ? field.name + "=" + field.value : field.name);
const valueOf = (field) => (isBox(field) ? field.checked : field.value);
const isChanged = (field) => valueOf(field) !== (isBox(field) ? field.defaultChecked : field.defaultValue);

for (const marker of all("[data-used]")) {
  const saved = kept.read(marker.dataset.used);
  if (saved?.isSent) kept.replace(marker.dataset.used, saved.id, []);
}
for (const box of all("[data-unused][hidden]")) {
  const saved = kept.read(box.dataset.unused);
  const form = all("[data-keep]").find((each) => each.dataset.keep === box.dataset.unused);
  if (!saved?.text || saved.version === form?.dataset.version) continue;
  box.querySelector("textarea").value = saved.text;
  box.hidden = false;
}
for (const form of all("[data-keep]")) {
  const { keep, version = "" } = form.dataset;
  const saved = kept.read(keep);
  const id = saved?.id ?? Math.random();
  const fields = all("textarea, input:not([type=hidden], [type=file])", form);
  const isEdited = () => "edited" in form.dataset || fields.some((field) => !isBox(field) && isChanged(field));
  function showEdited() {
    for (const part of all("[data-if-edited]", form)) part.hidden = !isEdited();
    for (const part of all("[data-unless-edited]", form)) part.hidden = isEdited();
  }
  function save(isSent) {
    const values = Object.fromEntries(fields.map((field) => [nameOf(field), valueOf(field)]));
    const texts = isEdited() ? fields.filter((field) => !isBox(field)).map(valueOf) : [];
    kept.replace(keep, id, [{ id, version, values, isSent, text: texts.filter(Boolean).join("\\n\\n") }]);
  }

  if (saved?.version === version) {
    for (const field of fields) field[isBox(field) ? "checked" : "value"] = saved.values[nameOf(field)] ?? valueOf(field);
    for (const field of fields.filter(isChanged)) field.closest("details")?.setAttribute("open", "");
  }
  showEdited();
  // A browser puts back what was typed only after the script has run.
  addEventListener("pageshow", showEdited);
  form.addEventListener("input", () => {
    save(false);
    showEdited();
  });
  form.addEventListener("submit", () => save(true));
  form.querySelector("[data-discard]")?.addEventListener("click", () => {
    kept.replace(keep, id, []);
    form.reset();
    location.replace(form.getAttribute("action"));
  });
}
`;

/** Offers the chosen reason's rule for editing, unless the owner has typed their own. */
const OFFER_RULE = `
const reasons = all("[data-rule]");
for (const reason of reasons) {
  reason.addEventListener("input", () => {
    const { words } = reason.form.elements;
    if (reasons.some(({ dataset }) => dataset.rule === words.value)) words.value = reason.dataset.rule;
  });
}
`;

/** Back should leave the page, and not go through every sentence that was tapped. */
const JUMP_WITHOUT_HISTORY = `
for (const link of all('a[href^="#"]')) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    location.replace(link.href);
  });
}
`;

/** While a run is in progress the page reloads, unless the owner has opened or typed something. */
const FOLLOW_RUN = `
const again = document.querySelector("[data-follow]");
if (again) {
  const timer = setTimeout(() => location.replace(again.href), 3000);
  for (const event of ["input", "submit", "click"]) addEventListener(event, () => clearTimeout(timer));
}
`;

/** See uploads.ts. */
const SEND_IN_PIECES = `
async function sendInPieces(file, onSent) {
  const id = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  let pieces = 0;
  for (let start = 0; start < file.size; start += ${PIECE_BYTES}) {
    const body = new FormData();
    body.set("id", id);
    body.set("number", pieces++);
    body.set("piece", file.slice(start, start + ${PIECE_BYTES}));
    if (!(await fetch("upload", { method: "POST", body })).ok) throw new Error("Refused");
    onSent(body.get("piece").size);
  }
  return { id, pieces, name: file.name, savedAt: file.lastModified };
}

const picker = document.querySelector("[type=file]");
picker?.form.addEventListener("submit", async (event) => {
  const { form, dataset } = picker;
  const files = [...picker.files];
  if (files.length === 0) return;
  event.preventDefault();
  const status = form.querySelector("[role=status]");
  const button = form.querySelector("button:not([hidden])");
  const limitOf = ({ name }) => (new RegExp(dataset.pictureName, "i").test(name) ? dataset.pictureBytes : dataset.sourceBytes);
  const tooLarge = files.find((file) => file.size > Number(limitOf(file)));
  const total = files.reduce((sum, file) => sum + file.size, 0);
  if (tooLarge) {
    status.textContent = dataset.tooLarge.replace("{size}", limitOf(tooLarge) / 2 ** 20).replace("{name}", () => "\\u2068" + tooLarge.name + "\\u2069");
    return;
  }
  if (files.length > Number(dataset.mostFiles) || total > Number(dataset.mostBytes)) {
    status.textContent = dataset.tooMany;
    return;
  }

  let sent = 0;
  function showProgress(bytes) {
    sent += bytes;
    status.textContent = dataset.sending.replace("{percent}", Math.round((100 * sent) / (total || 1)));
  }
  button.disabled = true;
  showProgress(0);
  try {
    const uploads = [];
    for (const file of files) uploads.push(await sendInPieces(file, showProgress));
    form.elements.uploads.value = JSON.stringify(uploads);
    picker.disabled = true;
    form.submit();
  } catch {
    status.textContent = dataset.failed;
    button.disabled = false;
  }
});
// After Back, the form must be ready for another try.
addEventListener("pageshow", () => {
  if (!picker) return;
  picker.form.elements.uploads.value = "";
  picker.disabled = picker.form.querySelector("button:not([hidden])").disabled = false;
});
`;

export const DESK_SCRIPT = `
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
${KEEP_TYPED_TEXT}${OFFER_RULE}${JUMP_WITHOUT_HISTORY}${FOLLOW_RUN}${SEND_IN_PIECES}`;
