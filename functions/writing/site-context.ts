export interface EarlierPost {
  title: string;
  description: string;
  /** How a new post's Markdown links to it. */
  address: string;
}

/** What the writer is told of the site's published posts. None of it is a source of facts. */
export interface SiteContext {
  /** The writer prefers these to new ones. */
  tagsInUse: string[];
  /** The openings of a few posts that the owner wrote. */
  styleSample: string[];
  /** The few that are most related to the source. */
  earlierPosts: EarlierPost[];
  /** For a part of a longer source: the parts that are published. */
  earlierParts?: (EarlierPost & { part: number })[];
}
