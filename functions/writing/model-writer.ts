import { type Article, textBlocksOf } from "../content/article.js";
import type { Settings } from "../platform/settings.js";
import { checkInCode, type Part } from "./check/code-check.js";
import { judge } from "./check/judge.js";
import type { Writer, WriterOptions } from "./contract.js";
import { connect } from "./models/model.js";
import { passagesOf } from "./passages.js";
import { withoutPhoneNumbers } from "./privacy/details.js";
import { allowedNames, neverIn } from "./privacy/names.js";
import { isCleared, writeArticle } from "./write-article.js";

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
  const mayBeNamed = allowedNames(settings);

  return {
    async write(brief, repair) {
      const source = await withoutPhoneNumbers(brief.source, settings);
      const naming = { mayBeNamed, neverUse: neverIn(source, settings.privacy.never) };
      return writeArticle(model, { ...brief, source, rules: [...siteRules, ...brief.rules] }, naming, repair);
    },
    async check(brief, article) {
      // The verbatim writer made this before writer.model was changed. With no sentences to check, it must not pass.
      const isVerbatim = article.blocks.some(({ kind }) => kind === "markdown");
      if (isVerbatim) return [{ problem: "The article cites no passages." }];
      if (article.blocks.every(({ kind }) => kind === "heading")) return [{ problem: "The article is empty." }];

      const passages = passagesOf(await withoutPhoneNumbers(brief.source, settings));
      const parts = partsOf(article);
      const rules = [...siteRules, ...brief.rules];
      const codeFindings = checkInCode(passages, parts, language);
      // The judge is asked even if the code check failed: there is only one repair, so it must hear of every problem.
      const judgeFindings = await judge(model, { passages, parts, rules, mayBeNamed, isCleared: isCleared(brief) });
      return [...codeFindings, ...judgeFindings];
    },
  };
}
