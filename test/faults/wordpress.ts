import { readdirSync } from "node:fs";
import { FIRST_DAY, nameOfRequest } from "../support/wordpress.js";
import { Refused } from "./inject.js";
import { startSite } from "./site.js";

const ROWS = `SELECT JSON_OBJECT('type', post_type, 'status', post_status, 'slug', post_name, 'title', post_title,
  'day', DATE(post_date), 'text', post_content) FROM blog.wp_posts WHERE post_type IN ('post', 'attachment')`;

const hasRepeats = (values) => new Set(values).size < values.length;

/** It looks into the database and the folder of uploads, and asks the product nothing. */
function hostOf({ server }) {
  async function rows() {
    const lines = (await server.sql(ROWS)).split("\n").filter(Boolean);
    return lines.map((line) => JSON.parse(line));
  }
  const published = async () => (await rows()).filter(({ status }) => status === "publish");
  const uploads = () => readdirSync(`${server.root}/wp-content/uploads`, { recursive: true });

  async function duplicates(settled) {
    const all = await rows();
    // Until the work is finished, a spare draft may wait to be deleted. Readers never get two.
    const posts = all.filter(({ type, status }) => type === "post" && (settled || status === "publish"));
    const live = posts.filter(({ status }) => status === "publish");
    const pictures = all.filter(({ type }) => type === "attachment").map(({ slug }) => slug.replace(/-\d$/, ""));
    return [
      hasRepeats(posts.map(({ title }) => title)) && "WordPress has one post twice",
      hasRepeats(live.map(({ day }) => day)) && "WordPress has two posts on one day",
      settled && posts.some(({ status }) => !/publish|trash/.test(status)) && "WordPress has an unfinished post",
      settled && hasRepeats(pictures) && "WordPress has one picture twice",
      settled && uploads().some((name) => /-\d\.\w+$/.test(name)) && "the uploads have one picture twice",
    ].filter(Boolean);
  }

  async function pages() {
    const posts = (await published()).map(({ slug, title, text }) => [`posts/${slug}/`, { text: title + text }]);
    return new Map([...posts, ...uploads().map((name) => [name, { text: "" }])]);
  }
  return { pages, duplicates, checkpoint: server.checkpoint };
}

/** Gives a `startSite` whose posts go to a real WordPress, where every request is an effect. */
export const startSiteOn = (openWordPress) => async (home, settings) => {
  const wordpress = await openWordPress({ permalinks: "/posts/%postname%/" });
  const site = await startSite(home, { ...wordpress.settings, ...settings }, { start: `${FIRST_DAY}T07:30:00Z` });
  const { world, tap } = site;
  const host = hostOf(wordpress);
  wordpress.givePasswordTo(world);

  async function answer(request, pass) {
    const [, slug] = /^\/posts\/(.+)\/$/.exec(request.url) ?? [];
    if (slug && site.memory.frozen) return [200, "<h1>An old page</h1>"];
    const answered = await pass();
    if (slug && answered[0] === 200 && !request.headers.authorization) site.memory.verified.add(slug);
    return answered;
  }
  wordpress.around = (request, pass) =>
    tap
      .effect(`wordpress ${nameOfRequest(request)}`, () => answer(request, pass))
      // With no answer the connection is cut.
      .catch((error) => (error instanceof Refused ? [400, ""] : undefined));

  world.page = async (key) => {
    const { status, text } = await wordpress.page(`/${key.replace("index.html", "")}`);
    return status === 200 ? text : undefined;
  };
  world.publicText = async () => JSON.stringify([...(await host.pages())]);
  site.public.read = host.pages;
  return Object.assign(site, { host, wordpress });
};
