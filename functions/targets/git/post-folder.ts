import { layoutOf, UNKNOWN_DATE } from "../../content/generator-post.js";
import { compareText } from "../../content/order.js";
import type { Post } from "../../content/post.js";
import { picturesMentionedIn } from "../../content/post-pictures.js";
import { hyphenate } from "../../content/slug.js";
import { utf8 } from "../../platform/text.js";
import { isDate } from "../../platform/time.js";
import type { Clone } from "./clone.js";
import { foldersOfPosts, type OtherFolder } from "./find-posts.js";
import { PictureFolder } from "./picture-folder.js";
import { picturesIn } from "./picture-markdown.js";
import type { GitSite } from "./presets.js";
import { isPostPath, type PostFile, type PostSummary, summarise } from "./read-file.js";
import type { FileEdit, TrackedFile } from "./trees.js";
import { writeFile } from "./write-file.js";

export type ListedPost = PostSummary & TrackedFile & { pictures: string[] };

/** The source's pictures that go with a change to a post. */
export interface PostPictures {
  /** By name. One that the repository has already need not be here. */
  contents: Map<string, Uint8Array>;
  /** The names of those that the post had before. Its file no longer tells, if the owner has edited that. */
  former: string[];
}

export const NO_PICTURES: PostPictures = { contents: new Map(), former: [] };

/** Unlike `utf8`, it accepts any bytes, so one file in another encoding does not stop the listing. */
const lenientDecoder = new TextDecoder();

function checkPublishable({ slug, date, title }: Post): void {
  const hasValidSlug = slug !== "" && hyphenate(slug) === slug;
  if (!hasValidSlug || !isDate(date) || !title.trim()) {
    throw new Error("A post needs a title, a real date, and a slug of lower-case words joined by hyphens.");
  }
}

/** The repository's folder of posts, as a given commit of the main branch has it. */
export class PostFolder {
  private lastListing?: { commit: string; posts: ListedPost[] };

  constructor(
    private readonly clone: Clone,
    private readonly site: GitSite,
  ) {}

  /** Oldest first. Only the files that have changed since the last listing are read. */
  async list(commit: string): Promise<ListedPost[]> {
    if (this.lastListing?.commit === commit) return this.lastListing.posts;
    const lastByPath = new Map(this.lastListing?.posts.map((post) => [post.path, post]));
    const posts: ListedPost[] = [];
    const files = (await this.clone.filesBelow(commit, this.site.folder)).filter(({ path }) => isPostPath(path));
    await this.clone.prefetch(files.map(({ blob }) => blob));
    for (const file of files) {
      const last = lastByPath.get(file.path);
      posts.push(last?.blob === file.blob ? last : await this.summarise(file));
    }
    posts.sort((a, b) => compareText(a.date, b.date));
    this.lastListing = { commit, posts };
    return posts;
  }

  /** If this folder has no posts, another that seems to hold the blog. */
  async findElsewhere(commit: string): Promise<OtherFolder | undefined> {
    if ((await this.list(commit)).length > 0) return undefined;
    for (const other of foldersOfPosts(await this.clone.allFiles(commit))) {
      if (other.hasBlogsName) return other;
      const [, secondFile] = other.files;
      if (secondFile && (await this.summarise(secondFile)).date !== UNKNOWN_DATE) return other;
    }
    return undefined;
  }

  async find(commit: string, slug: string): Promise<ListedPost | undefined> {
    const posts = await this.list(commit);
    const [first, second] = posts.filter((post) => post.slug === slug);
    if (first && second) {
      throw new Error(`${first.path} and ${second.path} both have the slug ${slug}. Change one of them.`);
    }
    return first;
  }

  /** A post's own file, or all of its bundle. Without the index, Hugo would publish the drafts beside it. */
  private async filesOf(commit: string, post: TrackedFile): Promise<TrackedFile[]> {
    const [, bundle] = /^(.*)\/index\.\w+$/.exec(post.path) ?? [];
    const isBundle = bundle && bundle !== this.site.folder && this.site.generator === "hugo";
    return isBundle ? this.clone.filesBelow(commit, bundle) : [post];
  }

  async load({ path, blob }: TrackedFile): Promise<PostFile> {
    return { path, text: utf8(await this.clone.read(blob), path) };
  }

  /** The edits that add the post, or replace the one with its slug. There are none if the commit already has it. */
  async editsFor(commit: string, post: Post, { contents, former }: PostPictures, now: number): Promise<FileEdit[]> {
    checkPublishable(post);
    const posts = await this.list(commit);
    const found = await this.find(commit, post.slug);
    const existing = found && (await this.load(found));
    const layout = await this.usualLayout(posts);
    // On a Mac or on Windows, names that differ only in case are one file.
    const isTaken = (path: string) => posts.some((other) => other.path.toLowerCase() === path.toLowerCase());

    const { pictures, edits } = await this.editsToShowPictures(commit, post, contents);
    const file = writeFile(post, this.site, { existing, layout, isTaken, pictures, now });
    if (existing && existing.path !== file.path) edits.push({ path: existing.path, content: undefined });
    if (file !== existing) edits.push({ path: file.path, content: file.text });
    const before = [...former, ...picturesMentionedIn(existing?.text ?? "")];
    const dropped = before.filter((name) => !file.text.includes(name));
    return [...edits, ...(await this.editsToRemovePictures(commit, post.slug, dropped))];
  }

  /** The edits that remove a post, with the pictures that only it shows. */
  async editsToRemove(commit: string, slug: string, formerPictures: string[]): Promise<FileEdit[]> {
    const found = await this.find(commit, slug);
    const files = found ? await this.filesOf(commit, found) : [];
    const mentioned = found ? picturesMentionedIn(await this.readLeniently(found.blob)) : [];
    const pictureEdits = await this.editsToRemovePictures(commit, slug, [...formerPictures, ...mentioned]);
    return [...files.map(({ path }) => ({ path, content: undefined })), ...pictureEdits];
  }

  /** A picture that another post names stays. */
  async editsToRemovePictures(commit: string, slug: string, names: string[]): Promise<FileEdit[]> {
    if (names.length === 0) return [];
    const usedElsewhere = new Set<string>();
    for (const other of await this.list(commit)) {
      if (other.slug !== slug) for (const name of other.pictures) usedElsewhere.add(name);
    }
    const folder = await PictureFolder.at(commit, this.clone, this.site);
    return [...new Set(names)].flatMap((name) =>
      folder.editsToRemove(slug, name, { isUsedElsewhere: usedElsewhere.has(name) }),
    );
  }

  /** Also gives the names of the post's pictures that the repository has after those edits. */
  private async editsToShowPictures(commit: string, post: Post, contents: PostPictures["contents"]) {
    const names = picturesIn(post.body);
    if (names.length === 0) return { pictures: [], edits: [] };
    const folder = await PictureFolder.at(commit, this.clone, this.site);
    const pictures = names.filter((name) => contents.has(name) || folder.has(name));
    return { pictures, edits: pictures.flatMap((name) => folder.editsToShow(post, name, contents.get(name))) };
  }

  private async summarise({ path, blob }: TrackedFile): Promise<ListedPost> {
    const text = await this.readLeniently(blob);
    return { ...summarise({ path, text }, this.site), path, blob, pictures: picturesMentionedIn(text) };
  }

  /** Except in Hugo, each post names its layout. A new one takes the latest post's. */
  private async usualLayout(posts: ListedPost[]): Promise<string | undefined> {
    const { generator } = this.site;
    if (generator === "hugo") return undefined;
    const latest = posts.at(-1);
    if (latest) return layoutOf(await this.readLeniently(latest.blob));
    return generator === "jekyll" ? "post" : undefined;
  }

  private async readLeniently(blob: string): Promise<string> {
    return lenientDecoder.decode(await this.clone.read(blob));
  }
}
