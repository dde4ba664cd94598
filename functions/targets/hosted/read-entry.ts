import { visibleBody, withoutComments } from "../../content/comments.js";
import { asDescription } from "../../content/description.js";
import { Fields } from "../../content/fields.js";
import { errorAtLine, lineNumberAt } from "../../content/front-matter.js";
import { oldAddressesOf, statedAddresses } from "../../content/old-addresses.js";
import {
  formatPost,
  formerSlugOf,
  isInOwnFormat,
  type Post,
  pageOf,
  postOf,
  revisionOf,
  slugByName,
} from "../../content/post.js";
import { looksPrivate } from "../../content/private-posts.js";
import { mentionsIn } from "../../content/prose/addresses.js";
import { openingIn } from "../../content/prose/html-text.js";
import { messageOf } from "../../platform/errors.js";
import { siteUrlOf } from "../../platform/names.js";
import type { Files } from "../../platform/seams.js";
import type { Settings } from "../../platform/settings.js";
import { utf8 } from "../../platform/text.js";
import { cardOf, type Entry } from "./entry.js";
import { BrokenFileError, brokenIfUnreadable } from "./errors.js";
import { commentRulesFor } from "./own-posts/comment-rules.js";
import { textOfOwnLine } from "./own-posts/render.js";
import { sizeOfPicture } from "./picture-size.js";
import { lineFinder, referencesAmong } from "./references.js";
import { type Markup, type RenderedBody, renderBody } from "./render-body.js";
import { HTML, SHAREABLE } from "./source-files.js";
import { repeatsOpening } from "./theme/article.js";

/** What reading a post needs. A second thread can be given the same. */
export interface Reader {
  files: Pick<Files, "get">;
  settings: Settings;
  /** Whether a run has published a post with one of these slugs. */
  isFromRun(slugs: string[]): Promise<boolean>;
}

const FIRST_BYTE_OF_BYTE_ORDER_MARK = 0xef;
const PREVIEW_FIELDS = ["image", "images", "cover", "heroimage", "featured_image", "ogimage"];

function parseArticle(key: string, text: string, timeZone: string) {
  const fields = new Fields(key, text);
  const post: Post = key.startsWith("pages/")
    ? { ...pageOf(key, fields), date: "", tags: [], corrections: [] }
    : postOf(key, fields, timeZone);
  const isInOurFormat = isInOwnFormat(text);
  const isUntouched = isInOurFormat && formatPost(post) === text;
  return { post, fields, isInOurFormat, isUntouched };
}

type Parsed = ReturnType<typeof parseArticle>;

function visibleBodyOf(key: string, text: string, { post: { body }, isInOurFormat }: Parsed, markup: Markup): string {
  const rules = markup === "text" ? {} : commentRulesFor(body);
  // The first release wrote a source's %% without a backslash. In a post of its making, a lone one is text.
  if (isInOurFormat) return withoutComments(body, rules);
  const unclosedAt = (offsetInBody: number, problem: string) =>
    errorAtLine(key, lineNumberAt(text, text.lastIndexOf(body) + offsetInBody), problem);
  return visibleBody(body, unclosedAt, rules);
}

/** A post that a run made stays text, also after its owner has renamed or edited it, or made it a page. */
async function markupOf(reader: Reader, key: string, parsed: Parsed): Promise<Markup> {
  const { post, fields, isInOurFormat, isUntouched } = parsed;
  if (HTML.test(key)) return "html";
  if (!post.date) return isInOurFormat || fields.raw("ai") !== undefined ? "text" : "markdown";
  const isFromRun = post.ai !== undefined || isUntouched || (await reader.isFromRun([post.slug, slugByName(key)]));
  return isFromRun ? "text" : "markdown";
}

/** The picture that the front matter gives for shared links. Themes have it alone, in a list or in a section. */
function previewIn(fields: Fields): string | undefined {
  const values = PREVIEW_FIELDS.map((name) => [fields.raw(name)].flat()[0]);
  const candidates = values.flatMap((value) => (value && typeof value === "object" ? Object.values(value) : value));
  return candidates.filter((value) => typeof value === "string").find((value) => SHAREABLE.test(value));
}

const sizeOfEmbedded = (address: string) =>
  sizeOfPicture(Buffer.from(address.slice(address.indexOf(",") + 1), "base64"));

/** What ties an article to the rest of the site. Fields with nothing to say are left out, to keep the catalog small. */
function tiesOf(
  { site }: Settings,
  key: string,
  text: string,
  { post, fields }: Parsed,
  markup: Markup,
  body: RenderedBody,
) {
  const ties: Pick<Entry, "references" | "embedded" | "unknownTags" | "oldAddresses" | "formerSlug" | "preview"> = {};
  const lineOf = lineFinder(text, text.length - fields.matter.body.length);
  const preview = previewIn(fields);
  const mentions = [...mentionsIn(body.prose), ...(preview ? [{ address: preview, description: "" }] : [])];
  const references = referencesAmong(mentions, siteUrlOf({ site }), lineOf);
  const pattern = markup === "text" ? undefined : site.oldUrlPattern;
  const oldAddresses = post.date ? oldAddressesOf(key, fields, post, pattern) : statedAddresses(key, fields);
  const formerSlug = formerSlugOf(key, fields);

  if (preview) ties.preview = preview;
  if (references.length > 0) ties.references = references;
  if (body.embedded.size > 0)
    ties.embedded = [...body.embedded].map(([name, data]) => ({ name, size: sizeOfEmbedded(data) }));
  if (body.unknown.length > 0)
    ties.unknownTags = body.unknown.slice(0, 100).map((tag) => ({ tag: tag.slice(0, 100), line: lineOf(tag) }));
  if (oldAddresses.length > 0) ties.oldAddresses = oldAddresses;
  if (formerSlug) ties.formerSlug = formerSlug;
  return ties;
}

export type ReadEntry = Entry & { prose: string };

function asBroken(error: unknown, bytes: Uint8Array): never {
  throw new BrokenFileError(messageOf(error), looksPrivate(new TextDecoder().decode(bytes)));
}

/**
 * Reads and renders a post or page. Undefined if the file is gone. Throws a BrokenFileError if it is no article.
 * `embedded` has the `data:` address of each picture that it holds.
 */
export async function readEntry(
  reader: Reader,
  key: string,
): Promise<{ entry: ReadEntry; embedded: Map<string, string> } | undefined> {
  const { files, settings } = reader;
  const file = await files.get(key).catch(brokenIfUnreadable);
  if (!file) return undefined;
  let [text, parsed]: [string, Parsed | undefined] = ["", undefined];
  try {
    text = utf8(file.body, key);
    parsed = parseArticle(key, text, settings.schedule.timeZone);
  } catch (error) {
    asBroken(error, file.body);
  }

  const markup = await markupOf(reader, key, parsed);
  try {
    parsed.post.body = visibleBodyOf(key, text, parsed, markup);
    const rendered = await renderBody(parsed.post, markup);
    const { body, ...post } = parsed.post;
    const stated = markup === "text" ? post.description : await textOfOwnLine(post.description);
    const description = stated || asDescription(openingIn(rendered.prose));
    // Hashing the bytes saves encoding the text again. The two differ only by a byte order mark, which decoding drops.
    const revision = revisionOf(file.body[0] === FIRST_BYTE_OF_BYTE_ORDER_MARK ? text : file.body);
    const entry: ReadEntry = Object.assign(post, tiesOf(settings, key, text, parsed, markup, rendered), {
      key,
      version: file.version,
      revision,
      markup,
      description,
      card: "",
      length: body.length,
      prose: rendered.prose,
    });
    if (parsed.fields.flag("draft") === false) entry.saysNotDraft = true;
    if (repeatsOpening(parsed.post)) entry.derived = true;
    entry.card = cardOf(entry);
    return { entry, embedded: rendered.embedded };
  } catch (error) {
    // Such as a style sheet that is nested too deeply. One file must not stop the site.
    asBroken(messageOf(error).startsWith(key) ? error : `${key}: ${messageOf(error)}`, file.body);
  }
}

/** For a file that was fine when the snapshot was taken. Undefined if it is gone or has changed by now. */
export async function readAgain({ files, settings }: Omit<Reader, "isFromRun">, { key, markup, revision }: Entry) {
  try {
    const read = await readEntry({ files, settings, isFromRun: async () => markup === "text" }, key);
    return read?.entry.revision === revision ? read : undefined;
  } catch (error) {
    if (error instanceof BrokenFileError) return undefined;
    throw error;
  }
}
