import { parseSettings } from "../../functions/platform/settings.js";
import { describeFinding } from "../../functions/records/refusal.js";
import { screenArticle } from "../../functions/writing/privacy/screen-article.js";
import { screenSource } from "../../functions/writing/privacy/screen-source.js";

export const settingsWith = (overrides = {}) => parseSettings({ site: { title: "Field Notes" }, ...overrides });

/** A source's findings as its reason file has them, or undefined if there are none. */
export async function inSource(source) {
  const findings = await screenSource({ path: "notes.md", text: "", margins: "", ...source }, settingsWith());
  return findings.map(describeFinding).join("\n\n") || undefined;
}

/** An article's findings, each as a reason file has it. */
export async function inArticle(text, listed = [], { never = [], withheld = [], ...overrides } = {}) {
  const settings = settingsWith({ privacy: { public: listed, never }, ...overrides });
  return (await screenArticle(text, settings, { withheld })).findings.map(describeFinding);
}
