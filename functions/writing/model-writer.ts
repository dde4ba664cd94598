import type { Settings } from "../platform/settings.js";
import { type Article, textBlocksOf } from "./article.js";
import { checkInCode, type Part } from "./check/code-check.js";
import { judge } from "./check/judge.js";
import { draft } from "./draft.js";
import { connect } from "./models/model.js";
import { passagesOf } from "./passages.js";
import type { Writer, WriterOptions } from "./writer.js";

const partsOf = (article: Article): Part[] => [
  { kind: "title", sentences: [article.title] },
  { kind: "description", sentences: [article.description] },
  ...article.tags.map((text): Part => ({ kind: "tag", sentences: [{ text, cites: [] }] })),
  ...textBlocksOf(article),
];

export async function createModelWriter(settings: Settings, options: WriterOptions): Promise<Writer> {
  const model = await connect(settings, options);
  const { language } = settings.site;
  const languageName = new Intl.DisplayNames("en", { type: "language" }).of(language);
  const siteRules = [
    `Write in ${languageName} (${language}), whatever the language of the source.`,
    `Voice: ${settings.writer.voice ?? "plain and factual, with no hype"}`,
  ];

  return {
    write: (brief, repair) => draft(model, { ...brief, rules: [...siteRules, ...brief.rules] }, repair),
    async check({ source, rules }, article) {
      // A draft saved before writer.model changed. It has no sentences to check, so it must not pass as checked.
      if (article.blocks.some(({ kind }) => kind === "markdown"))
        return [{ problem: "The article cites no passages." }];
      if (article.blocks.every(({ kind }) => kind === "heading")) return [{ problem: "The article is empty." }];
      const passages = passagesOf(source);
      const parts = partsOf(article);
      // The judge is asked even after a finding in code, since the one repair round must hear of everything.
      const inCode = checkInCode(passages, parts, language);
      return [...inCode, ...(await judge(model, passages, [...siteRules, ...rules], parts))];
    },
  };
}
