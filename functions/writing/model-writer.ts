import { type Article, picturesIn } from "../content/article.js";
import { itemsOf, partsOf } from "../content/article-parts.js";
import { wordsFor } from "../content/words.js";
import type { Settings } from "../platform/settings.js";
import { checkInCode } from "./check/code-check.js";
import { findingAbout } from "./check/finding-about.js";
import { judge } from "./check/judge.js";
import { UNSEEN } from "./check/judge-pictures.js";
import { openNotesIn } from "./check/open-notes.js";
import type { Brief, Finding, SourcePicture, Writer, WriterOptions } from "./contract.js";
import { copyCode } from "./copy-code.js";
import { isLongEnoughToDivide } from "./division.js";
import { matchNotes } from "./match-notes.js";
import { connect } from "./models/model.js";
import { citablePassages, passagesOf } from "./passages.js";
import { withoutPhoneNumbers } from "./privacy/details.js";
import { blank } from "./privacy/mask.js";
import { allowedNames, neverIn } from "./privacy/names.js";
import { isCleared, writeArticle } from "./write-article.js";

/** Code is copied from the source as the writer saw it. Where a phone number was blanked out, that is not exact. */
function inexactCode(article: Article, source: string): Finding[] {
  const passages = passagesOf(source);
  const inexact = article.blocks
    .filter((block) => block.kind === "code")
    .filter(({ code, lines }) => copyCode(passages, code.cites[0] ?? 0, lines).code.text !== code.text);
  return itemsOf(partsOf(article))
    .filter(({ sentence }) => inexact.some(({ code }) => code === sentence))
    .map((item) =>
      findingAbout(item, "Digits were removed from this code, so it is not exact. Leave those lines out."),
    );
}

/** The files of the pictures that an article shows, and a finding for each whose file is gone. */
function picturesToJudge(article: Article, { pictures: files = [] }: Brief) {
  const names = picturesIn(article).map(({ name }) => name);
  const pictures = names.flatMap((name) => files.filter((file) => file.name === name));
  const missing = names.filter((name) => !pictures.some((file) => file.name === name));
  return { pictures, unseen: missing.map((picture): Finding => ({ picture, problem: UNSEEN })) };
}

/** The words around a picture are only a hint. They may hold a phone number, or a part of one that no search finds. */
function withoutLongNumbers<Picture extends SourcePicture>(picture: Picture): Picture {
  const blanked = (text: string) => text.replace(/\p{Nd}(?:\P{L}{0,3}\p{Nd}){2,}/gu, blank);
  return { ...picture, description: blanked(picture.description), after: blanked(picture.after) };
}

/** The links go by number, so that no title outlives its post's retraction. */
function withEarlierParts(article: Article, { site }: Brief, language: string): Article {
  const words = wordsFor(language);
  const links = (site?.earlierParts ?? []).map(({ part, address }) => ({
    words: words.part.replace("#", part.toLocaleString(language)),
    address,
  }));
  return links.length > 0 ? { ...article, series: { lead: words.series, links } } : article;
}

export async function createModelWriter(settings: Settings, options: WriterOptions): Promise<Writer> {
  const model = await connect(settings, options);
  const { language, title, description, author } = settings.site;
  const languageName = new Intl.DisplayNames("en", { type: "language" }).of(language);
  const siteRules = [
    `Write in ${languageName} (${language}), whatever the language of the source.`,
    `Voice: ${settings.writer.voice ?? "plain, direct and factual, with no hype"}`,
  ];
  const site = { title, description, author, audience: settings.writer.audience };
  const mayBeNamed = allowedNames(settings);

  return {
    async write(brief, repair) {
      const source = await withoutPhoneNumbers(brief.source, settings);
      const withheld = (brief.withheld ?? []).map(({ name }) => name);
      const neverUse = neverIn(source, [...settings.privacy.never, ...withheld]);
      const background = { site, mayBeNamed, neverUse };
      const pictures = brief.pictures?.map(withoutLongNumbers);
      const rules = [...siteRules, ...brief.rules];
      const mayDivide = !repair && !brief.origin && isLongEnoughToDivide(source);
      const maxParts = mayDivide ? settings.writer.maxParts : 1;
      const written = await writeArticle(model, { ...brief, source, pictures, rules }, background, {
        repair,
        maxParts,
      });
      return "article" in written
        ? { ...written, article: withEarlierParts(written.article, brief, language) }
        : written;
    },
    async matchNotes({ source }, notes) {
      const [note = "", ...others] = await Promise.all(
        [source, ...notes].map((text) => withoutPhoneNumbers(text, settings)),
      );
      return matchNotes(model, note, others);
    },
    async check(brief, article, removed) {
      // The verbatim writer made this before writer.model was changed. With no sentences to check, it must not pass.
      const isVerbatim = article.blocks.some(({ kind }) => kind === "markdown");
      if (isVerbatim) return [{ problem: "The article cites no passages." }];
      const isEmpty = article.blocks.every(({ kind }) => kind === "heading" || kind === "picture");
      if (isEmpty) return [{ problem: "The article is empty." }];

      const passages = citablePassages(await withoutPhoneNumbers(brief.source, settings), brief.sourceDate, article);
      const parts = partsOf(article);
      const earlierPosts = [...(brief.site?.earlierPosts ?? []), ...(brief.site?.earlierParts ?? [])];
      const addresses = earlierPosts.map(({ address }) => address);
      const codeFindings = [
        ...checkInCode(passages, parts, language, addresses),
        ...inexactCode(article, brief.source),
        ...openNotesIn(parts),
      ];
      const { pictures, unseen } = picturesToJudge(article, brief);
      // The judge is asked even if the code check failed: there is only one repair, so it must hear of every problem.
      // It is not told the owner's angle, which therefore cannot lift a check.
      const judgeFindings = await judge(model, {
        passages,
        parts,
        pictures,
        earlierPosts,
        removed,
        today: brief.date,
        rules: [...siteRules, ...brief.rules],
        mayBeNamed,
        isCleared: isCleared(brief),
      });
      return [...codeFindings, ...judgeFindings, ...unseen];
    },
  };
}
