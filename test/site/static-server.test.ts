import { get } from "node:http";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { postPath } from "../../functions/content/post.js";
import { rebuildSite } from "../../functions/targets/hosted/build.js";
import { folderSite, postText, serve } from "./support.js";

test("the server maps folders to pages, and answers all else with the 404 page", async () => {
  const site = folderSite({ "posts/باغ.md": postText(), "private.txt": "private", "public/.hidden": "private" });
  await rebuildSite(site);
  const origin = await serve(site, "/blog/");
  // Unlike fetch, this sends the path as written.
  const request = async (path) => {
    const response = await new Promise((resolve) => get(origin, { path }, resolve));
    return { status: response.statusCode, ...response.headers, body: await text(response) };
  };
  const post = `/blog/${postPath("باغ")}`;
  expect(await request(`${post}?x=1`)).toMatchObject({ status: 200, "content-type": "text/html; charset=utf-8" });
  expect(await request("/blog/feed.xml")).toMatchObject({ "content-type": "application/atom+xml; charset=utf-8" });
  expect(await request(post.slice(0, -1))).toMatchObject({ status: 302, location: post });
  expect(await request("/")).toMatchObject({ status: 302, location: "/blog/" });
  const missing = [
    "no/",
    "../private.txt",
    "%2e%2e%2fprivate.txt",
    ".hidden",
    "%",
    "%00",
    "feed.xml/",
    "é".repeat(200),
  ];
  for (const path of [...missing.map((name) => `/blog/${name.replaceAll("é", "%C3%A9")}`), "/feed.xml"]) {
    expect(await request(path), path).toMatchObject({ status: 404, body: expect.stringContaining("Page not found") });
  }
});
