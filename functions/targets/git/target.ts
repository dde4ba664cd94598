import { formatPost, hasExpired, parsePost, postKey } from "../../content/post.js";
import { pictureKey, picturesMentionedIn } from "../../content/post-pictures.js";
import { UncheckedError } from "../../platform/doctor.js";
import { getRecord, getText, putRecord } from "../../platform/records.js";
import type { Platform } from "../../platform/seams.js";
import { DEFAULT_AUTHOR_EMAIL, type GitSettings } from "../../platform/settings.js";
import { sha256 } from "../../platform/text.js";
import { today } from "../../platform/today.js";
import { fetchPage } from "../fetch-page.js";
import { safeInMarkdown } from "../link-address.js";
import { whyPictureIsNotServed } from "../served-pictures.js";
import type { ListedPost, PostChange, Staging, Survey, Target } from "../target.js";
import { fetchLatestPost, requireHomePage, whyPageDiffers } from "../verification.js";
import { showsText, showsTitle } from "./live.js";
import { TOKEN_SECRET } from "./needs.js";
import { pictureUrl } from "./picture-places.js";
import { gitPostUrl, gitSiteOf } from "./presets.js";
import type { PostSummary, Repository } from "./repository.js";

/** How long a host may take to build the site after a push. */
const BUILD_SECONDS = 900;

const VERCEL_HINT = `Vercel does not deploy a private repository's commits by ${DEFAULT_AUTHOR_EMAIL}: for that, set target.git.authorEmail to your git account's address.`;

/** Our copy in `posts/` as it was last pushed. */
interface Pushed {
  /** It shows whether the owner has edited the copy since. */
  sha256: string;
  /** The names of its source's pictures. Earlier releases did not record them. */
  pictures?: string[];
}

const pushedRecord = (slug: string) => `evidence/pushed/${slug}.json`;

function asListed({ details, ...post }: PostSummary, day: string): ListedPost {
  const isShown = details && post.published && post.date <= day && !hasExpired(details, day);
  if (!isShown) return post;
  return { ...post, shown: { description: details.description, tags: details.tags, isByOwner: !details.ai } };
}

/** The owner's own repository, whose host builds the site on each push. */
export function gitTarget(platform: Platform, git: GitSettings): Target {
  const { settings, files, parameters } = platform;
  const site = gitSiteOf(git, settings);
  const hasDefaultAuthor = site.authorEmail === DEFAULT_AUTHOR_EMAIL;
  const parse = (key: string, text: string) => parsePost(key, text, site.timeZone);

  async function clone(): Promise<Repository> {
    const { openRepository } = await import("./repository.js");
    return openRepository(site, { token: await parameters.get(`secrets/${TOKEN_SECRET}`), now: platform.now() });
  }
  let cloned: Promise<Repository> | undefined;
  function repository(): Promise<Repository> {
    cloned ??= clone();
    return cloned;
  }

  const listPosts = async () => (await repository()).posts();

  async function textInRepository(slug: string): Promise<string | undefined> {
    const post = await (await repository()).read(slug);
    return post && formatPost(post);
  }

  /** The owner may have edited either the repository or our copy. */
  async function textOf(post: ListedPost): Promise<string | undefined> {
    const copy = await getText(files, postKey(post));
    const pushed = await getRecord<Pushed>(files, pushedRecord(post.slug));
    const isCopyEdited = copy && pushed && sha256(copy) !== pushed.value.sha256;
    return isCopyEdited ? copy : textInRepository(post.slug);
  }

  const picturesPushedWith = async (slug: string) =>
    (await getRecord<Pushed>(files, pushedRecord(slug)))?.value.pictures ?? [];

  async function storedPicturesOf(text: string): Promise<Map<string, Uint8Array>> {
    const contents = new Map<string, Uint8Array>();
    for (const name of picturesMentionedIn(text)) {
      const file = await files.get(pictureKey(name));
      if (file) contents.set(name, file.body);
    }
    return contents;
  }

  async function push({ kind, slug, key }: PostChange): Promise<void> {
    const copy = (await getText(files, key)) ?? "";
    // An earlier run may have pushed a new post, or the owner merged it. Either way, the repository's text now counts.
    const published = kind === "post" ? await textInRepository(slug) : undefined;
    if (published) {
      // The owner may have taken a picture out of the staged text, and only our copy still tells of it.
      await (await repository()).removeUnusedPictures(slug, picturesMentionedIn(copy));
      await files.put(key, published);
    } else {
      const pictures = { contents: await storedPicturesOf(copy), former: await picturesPushedWith(slug) };
      await (await repository()).publish(parse(key, copy), pictures);
    }
    const text = published ?? copy;
    const pushed: Pushed = { sha256: sha256(text), pictures: picturesMentionedIn(text) };
    await putRecord(files, pushedRecord(slug), pushed);
    await (await repository()).unstage(slug);
  }

  const stagingOn = (branch: string): Staging => ({
    stage: async (post, pictures) => (await repository()).stage(post, pictures),
    unstage: async (slug) => (await repository()).unstage(slug),
    branch,
  });

  async function survey(): Promise<Survey> {
    // A default folder must not start a second section beside the owner's posts.
    const doubt = git.folder ? undefined : await (await repository()).whyFolderSeemsWrong();
    if (doubt) throw new Error(doubt);
    // The host keeps its site up to date by itself.
    const day = today(platform);
    return { posts: (await listPosts()).map((post) => asListed(post, day)), upToDate: true, problems: [] };
  }

  /** The generator has its own rules for the addresses of the owner's posts, so the site is asked. */
  async function linkTo(post: ListedPost): Promise<string | undefined> {
    const statedPath = (await listPosts()).find(({ slug }) => slug === post.slug)?.details?.statedPath;
    const url = new URL(statedPath ? `./${statedPath}` : gitPostUrl(site, post), site.siteUrl);
    const page = await fetchPage(url.href);
    return page.status === 200 && showsTitle(page.text, post.title) ? safeInMarkdown(url.pathname) : undefined;
  }

  async function checkFolder(): Promise<string> {
    const doubt = await (await repository()).whyFolderSeemsWrong();
    if (doubt) throw new UncheckedError(doubt);
    return `Posts go to ${site.folder}.`;
  }

  async function checkAuthor(): Promise<string> {
    const { server } = await fetchPage(site.siteUrl);
    if (hasDefaultAuthor && /vercel/i.test(server)) throw new UncheckedError(VERCEL_HINT);
    return `Commits are by ${site.authorName} <${site.authorEmail}>.${hasDefaultAuthor ? ` ${VERCEL_HINT}` : ""}`;
  }

  async function checkSiteUrl() {
    await requireHomePage(site.siteUrl);
    return `${site.siteUrl} answers.`;
  }

  return {
    survey,
    recallPosts: async () => undefined,
    takenSlugs: async () => (await listPosts()).map(({ slug }) => slug),
    // A forecast is not worth a clone.
    takenDays: async () => [],
    textOf,
    publishedTextOf: async ({ slug }) => (await (await repository()).read(slug))?.body,
    addressOf: async (post) => gitPostUrl(site, post),
    linkTo,

    build: async () => {},
    async deploy(change) {
      if (change?.kind === "retract")
        await (await repository()).remove(change.slug, await picturesPushedWith(change.slug));
      else if (change) await push(change);
      if (change) await (await repository()).commitAgainAsNewAuthor(change.slug);
      return undefined;
    },

    async whyNotLive(expected) {
      const difference = await whyPageDiffers({
        siteUrl: site.siteUrl,
        url: gitPostUrl(site, expected),
        isRetracted: expected.isRetracted,
        showsPost: (html) => showsText(html, parse(expected.key, expected.text), site),
      });
      return difference ?? whyPictureIsNotServed(files, expected, (name) => pictureUrl(site, expected, name));
    },
    patienceSeconds: BUILD_SECONDS,
    describeNotLive: (slug) =>
      `The commit for "${slug}" is pushed but not live: check the host's build, and target.git.urlPattern.${hasDefaultAuthor ? ` ${VERCEL_HINT}` : ""}`,

    // The host publishes the owner's posts in its own time, and where its feed is we do not know.
    async checkSite(lastPosted) {
      const post = (await listPosts()).findLast(({ published, slug }) => published && slug === lastPosted);
      if (!post) return { skipped: "no post yet" };
      await fetchLatestPost(gitPostUrl(site, post));
      return { detail: "the latest post is served", items: 1 };
    },
    doctorChecks: [
      { name: "site URL", run: checkSiteUrl },
      // With the default folder, the check of the posts fails for this already.
      ...(git.folder ? [{ name: "folder", run: checkFolder }] : []),
      { name: "commit author", run: checkAuthor },
    ],

    staging: git.stagingBranch ? stagingOn(git.stagingBranch) : undefined,
  };
}
