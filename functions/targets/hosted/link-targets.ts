import { posix } from "node:path";
import { unescape as decodePath } from "node:querystring";
import { bundleOf, parseFileName } from "../../content/post.js";
import { type Entry, isPublished } from "./entry.js";
import { folderOf } from "./paths.js";
import { fileAt, pathOnSite, type Redirects } from "./redirects.js";
import { BY_NAME, FULL_ADDRESS } from "./references.js";
import type { Snapshot } from "./snapshot.js";
import { foldersAbove, IMAGE, STATIC_FOLDER } from "./source-files.js";

export type Destination = { kind: "article"; entry: Entry } | { kind: "picture"; key: string; version: string };

/** The end of posts/tides.md, of posts/tides/index.md and of posts/tides/. */
const AFTER_NAME = /(\/index)?\.(md|markdown|html)$|\/$/i;

/**
 * What a link may lead to: the published articles, and the pictures that are in no unpublished bundle. Names are
 * compared in Unicode's composed form, since a Mac may store accents apart from their letters.
 */
export class LinkTargets {
  private readonly published: Entry[] = [];
  /** By key, without `AFTER_NAME`. */
  private readonly bySource = new Map<string, Entry>();
  private readonly bySlug = new Map<string, Entry>();
  private readonly pictures = new Map<string, Destination>();
  private byName?: Map<string, Entry>;
  /** An address from the site's root means the same in every article. */
  private readonly fromRoot = new Map<string, Destination | undefined>();

  constructor(
    { posts, pages, images, today }: Snapshot,
    private readonly redirects: Redirects,
    private readonly siteUrl: URL,
  ) {
    const unpublishedBundles = new Set<string | undefined>();
    for (const entry of [...posts, ...pages]) {
      if (isPublished(entry, today)) this.published.push(entry);
      else unpublishedBundles.add(bundleOf(entry.key));
    }
    for (const entry of this.published) {
      this.bySource.set(entry.key.normalize().replace(AFTER_NAME, ""), entry);
      this.bySlug.set(folderOf(entry), entry);
    }
    for (const [key, version] of Object.entries(images)) {
      const isWithheld = foldersAbove(key).some((folder) => unpublishedBundles.has(folder));
      if (!isWithheld) this.pictures.set(key.normalize(), { kind: "picture", key, version });
    }
  }

  /** `address` has no query or fragment. */
  find(from: Entry, address: string): Destination | undefined {
    if (address.startsWith(BY_NAME)) return this.named(from, decodePath(address.slice(BY_NAME.length)).normalize());
    if (!address.startsWith("/") && !FULL_ADDRESS.test(address))
      return this.beside(from, decodePath(address).normalize());
    if (!this.fromRoot.has(address)) {
      const path = pathOnSite(address, this.siteUrl);
      this.fromRoot.set(address, path === undefined ? undefined : this.onSite(path));
    }
    return this.fromRoot.get(address);
  }

  private inFolders(key: string): Destination | undefined {
    return IMAGE.test(key) ? this.pictures.get(key) : asArticle(this.bySource.get(key.replace(AFTER_NAME, "")));
  }

  private onSite(path: string): Destination | undefined {
    if (IMAGE.test(path))
      return this.pictures.get(STATIC_FOLDER + path) ?? this.pictures.get(path) ?? this.inBundleAt(path);
    const file = fileAt(path);
    const entry = this.bySlug.get(file.slice(0, -"index.html".length)) ?? this.redirects.targets.get(file);
    return asArticle(entry) ?? this.inFolders(path);
  }

  /** Hugo puts a bundle's pictures at its page's address. */
  private inBundleAt(path: string): Destination | undefined {
    const page = this.onSite(`${posix.dirname(path)}/`);
    const bundle = page?.kind === "article" && bundleOf(page.entry.key);
    return bundle ? this.pictures.get((bundle + posix.basename(path)).normalize()) : undefined;
  }

  /** A relative link may be meant from the article's file, from its page or from where that page used to be. */
  private beside(from: Entry, path: string): Destination | undefined {
    const inFolders = this.inFolders(posix.join(posix.dirname(from.key).normalize(), path));
    if (inFolders) return inFolders;
    const oldPages = (from.oldAddresses ?? []).flatMap((address) => pathOnSite(address, this.siteUrl) ?? []);
    for (const page of [folderOf(from), ...oldPages]) {
      const found = this.onSite(posix.join("/", posix.dirname(fileAt(page)), path).slice(1));
      if (found) return found;
    }
    return undefined;
  }

  /** As a shortcode or a Liquid tag names a post: by its file, with or without folders and extension. */
  private named(from: Entry, name: string): Destination | undefined {
    const path = name.replace(/^\//, "");
    const exact = this.beside(from, name) ?? this.onSite(path);
    if (exact || IMAGE.test(path)) return exact;
    this.byName ??= new Map(
      this.published.map((entry) => [parseFileName(entry.key).whole.normalize().toLowerCase(), entry]),
    );
    return asArticle(this.byName.get(posix.basename(path.replace(AFTER_NAME, "")).toLowerCase()));
  }
}

const asArticle = (entry: Entry | undefined): Destination | undefined => entry && { kind: "article", entry };
