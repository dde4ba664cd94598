import type { Post } from "../../content/post.js";
import { pictureAddress } from "../../content/post-pictures.js";
import type { Clone } from "./clone.js";
import { copyingTemplateFor, copyingTemplatePath, pictureHomeAmong } from "./picture-places.js";
import type { GitSite } from "./presets.js";
import type { FileEdit } from "./trees.js";

type Place = Pick<Post, "slug" | "date">;

/** The sources' pictures in the repository, as one commit has them. */
export class PictureFolder {
  private readonly home: string;
  private readonly paths: Set<string>;

  private constructor(
    private readonly site: GitSite,
    paths: string[],
  ) {
    this.home = pictureHomeAmong(paths, site);
    this.paths = new Set(paths);
  }

  static async at(commit: string, clone: Clone, site: GitSite): Promise<PictureFolder> {
    const paths = (await clone.allFiles(commit)).map(({ path }) => path);
    return new PictureFolder(site, paths);
  }

  has(name: string): boolean {
    return this.paths.has(this.pathOf(name));
  }

  /** What the commit lacks for the post to show this picture. A file that is there stays: the owner may have edited it. */
  editsToShow(post: Place, name: string, content: Uint8Array | undefined): FileEdit[] {
    const picture = { path: this.pathOf(name), content };
    const template = copyingTemplateFor(this.site, post, name);
    const files = template ? [picture, template] : [picture];
    return files.filter(({ path }) => !this.paths.has(path));
  }

  editsToRemove(slug: string, name: string, { isUsedElsewhere }: { isUsedElsewhere: boolean }): FileEdit[] {
    const template = copyingTemplatePath(this.site, slug, name);
    const paths = isUsedElsewhere ? [template] : [template, this.pathOf(name)];
    return paths.filter((path) => this.paths.has(path)).map((path) => ({ path, content: undefined }));
  }

  private pathOf(name: string): string {
    return `${this.home}/${pictureAddress(name)}`;
  }
}
