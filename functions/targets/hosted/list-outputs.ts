// The pages of the archive and of each tag.

import type { Entry } from "./entry.js";
import type { Output } from "./output.js";
import { encodePath } from "./paths.js";
import { shortHash } from "./short-hash.js";
import { type Listing, listPage } from "./theme/lists.js";
import type { Theme } from "./theme/theme.js";

const POSTS_PER_PAGE = 20;
const MIN_POSTS_ON_FRONT_PAGE = 10;

/** The archive, or a tag. */
export interface PostList {
  title: string;
  /** Not encoded. */
  folder: string;
  /** Oldest first. */
  posts: Entry[];
}

/** Changes when a list of these posts would show anything else. */
const cardsOf = (posts: Entry[]): string => posts.map(({ card }) => card).join("");

function listOutput(theme: Theme, path: string, listing: Listing, posts: Entry[]): Output {
  const newestFirst = posts.toReversed();
  return {
    path,
    inputs: shortHash(`${listing.title} ${listing.older} ${listing.newer} ${cardsOf(newestFirst)}`),
    render: () => listPage(theme, listing, newestFirst),
  };
}

/**
 * A list's numbered pages and its front page. Page 1 holds the oldest posts, and every numbered page is full.
 * So a new post changes only the front page, which holds the newest 10 to 29.
 */
export function listOutputs(theme: Theme, { title, folder, posts }: PostList): Output[] {
  const numberedPages = Math.max(0, Math.floor((posts.length - MIN_POSTS_ON_FRONT_PAGE) / POSTS_PER_PAGE));
  const frontPath = encodePath(folder);
  const numberedPath = (number: number) => `${frontPath}${number}/`;

  const outputs: Output[] = [];
  for (let number = 1; number <= numberedPages; number++) {
    const older = number > 1 ? numberedPath(number - 1) : undefined;
    const newer = number < numberedPages ? numberedPath(number + 1) : frontPath;
    const listing = { title, path: frontPath, number, older, newer };
    const postsOnPage = posts.slice((number - 1) * POSTS_PER_PAGE, number * POSTS_PER_PAGE);
    outputs.push(listOutput(theme, `${folder}${number}/index.html`, listing, postsOnPage));
  }

  const older = numberedPages > 0 ? numberedPath(numberedPages) : undefined;
  const postsOnFrontPage = posts.slice(numberedPages * POSTS_PER_PAGE);
  outputs.push(listOutput(theme, `${folder}index.html`, { title, path: frontPath, older }, postsOnFrontPage));
  return outputs;
}
