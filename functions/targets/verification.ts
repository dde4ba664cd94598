import { fetchPage } from "./fetch-page.js";

// What every target does in the same way once it knows an address, and how to tell its page.

export interface PageCheck {
  siteUrl: string;
  url: string;
  isRetracted: boolean;
  /** Whether a page shows the expected revision of the post. */
  showsPost(html: string): boolean;
}

async function whyStillThere({ siteUrl, url, showsPost }: PageCheck): Promise<string | undefined> {
  const page = await fetchPage(url);
  if (page.status === 404 || page.status === 410) return undefined;
  // Some hosts answer every address with their home page.
  const isHomePage = page.status === 200 && page.text === (await fetchPage(siteUrl)).text;
  return isHomePage && !showsPost(page.text) ? undefined : `${url} still ${page.told}`;
}

async function whyNotThere({ url, showsPost }: PageCheck): Promise<string | undefined> {
  const page = await fetchPage(url);
  if (page.status !== 200) return `${url} ${page.told}`;
  return showsPost(page.text) ? undefined : `${url} answered 200, but not with this revision`;
}

/** What a reader gets at the address instead of what is expected, or undefined if they get that. */
export const whyPageDiffers = (check: PageCheck): Promise<string | undefined> =>
  check.isRetracted ? whyStillThere(check) : whyNotThere(check);

/** For the site check. Gives the page, or throws. */
export async function fetchLatestPost(url: string): Promise<string> {
  const page = await fetchPage(url);
  if (page.status !== 200) throw new Error(`The latest post is not served: ${url} ${page.told}.`);
  return page.text;
}

/** For doctor. Throws unless the site answers. */
export async function requireHomePage(siteUrl: string): Promise<void> {
  const page = await fetchPage(siteUrl);
  if (page.status !== 200)
    throw new Error(`${siteUrl} ${page.told}. Check site.url, its DNS record and its certificate.`);
}
