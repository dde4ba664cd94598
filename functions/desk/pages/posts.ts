import { Hono } from "hono";
import { html } from "hono/html";
import { knownPosts, searchPosts } from "../../actions/browse-posts.js";
import { openTarget } from "../../targets/open.js";
import { showHeaded } from "../frame.js";
import { paged, row, rows } from "../parts.js";
import { addressOf, type DeskEnv } from "../visit.js";

const MAX_QUERY = 300;

export const postsPages = new Hono<DeskEnv>().get("/posts", async (visit) => {
  const { platform, voice } = visit.var;
  const { words, say, day } = voice;
  const q = visit.req.query("q")?.slice(0, MAX_QUERY);
  const found = searchPosts(await knownPosts(await openTarget(platform)), q ?? "");
  const { items, pager } = paged(visit, "posts", found, { q });
  const list = items.map(({ slug, title, date, published }) =>
    row(addressOf("post", { slug }), title, published ? day(date) : `${day(date)} · ${words.notOnSite}`),
  );
  const main = html`<form class="find" action="posts" role="search">
<label>${words.findPost}<input type="search" name="q" dir="auto" value="${q}"></label><button type="submit">${words.find}</button>
</form>
<p class="hint">${say("postsFound", { count: found.length })}</p>${rows(list)}${pager}`;
  return showHeaded(visit, { title: words.posts, tab: "posts", main });
});
