import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { request as httpRequest } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { afterAll, beforeAll, vi } from "vitest";
import { formatPost, postKey } from "../../functions/content/post.js";
import { openTarget } from "../../functions/targets/open.js";
import { serve } from "./http.js";
import { startWordPressServer } from "./wordpress-server.mjs";
import { startWorld } from "./world.js";

/** WordPress schedules a post whose date has not come by the real clock, so these sites live in the past. */
export const FIRST_DAY = "2026-03-01";

const withoutHops = ({ connection, "transfer-encoding": _encoding, ...headers }) => headers;

function forward(port, { method, url, headers, bytes }) {
  return new Promise((resolve, reject) => {
    const options = { host: "127.0.0.1", port, method, path: url, headers: withoutHops(headers), agent: false };
    const answer = async (response) =>
      resolve([response.statusCode, await buffer(response), withoutHops(response.headers)]);
    httpRequest(options, answer).on("error", reject).end(bytes);
  });
}

/** Such as "POST /wp/v2/posts/7" for the REST API, and "page /alder/" for all else. */
export function nameOfRequest({ method, url }) {
  const { searchParams } = new URL(url, "http://127.0.0.1");
  const route = searchParams.get("rest_route");
  return route ? `${searchParams.get("_method") ?? method} ${route}` : `page ${url}`;
}

/** A fresh site behind a proxy. Replace `around` to be the cache, the firewall or the network in between. */
async function openSite(server, { role = "editor", permalinks = "/%postname%/" }) {
  await server.reset();
  const front = await serve((request) => wordpress.around(request, (sent = request) => forward(server.port, sent)));
  const host = new URL(front.url).host;
  const credentials = Buffer.from(`administrator:${server.passwords.administrator}`).toString("base64");

  async function direct(url, { method = "GET", headers = {}, bytes = undefined } = {}) {
    const [status, body] = await forward(server.port, { method, url, headers: { host, ...headers }, bytes });
    return { status, text: String(body) };
  }

  const wordpress = {
    server,
    url: `${front.url}/`,
    requests: front.requests,
    password: server.passwords[role],
    settings: { site: { title: "Field Notes", url: `${front.url}/` }, target: { wordpress: { username: role } } },
    around: (_request, pass) => pass(),
    /** What a reader gets, past the proxy. */
    page: (address) => direct(address.replace(front.url, "")),
    /** The owner's own request to the REST API. With `fields` it is a POST. */
    async asOwner(route, fields = undefined) {
      const { status, text } = await direct(`/?rest_route=/wp/v2/${route.replace("?", "&")}&context=edit`, {
        method: fields ? "POST" : "GET",
        headers: { authorization: `Basic ${credentials}`, "content-type": "application/json" },
        bytes: fields && JSON.stringify(fields),
      });
      if (status >= 300) throw new Error(`${route} answered ${status}: ${text}`);
      return JSON.parse(text);
    },
    posts: () => wordpress.asOwner("posts?status=any&orderby=id&order=asc&per_page=100"),
    media: () => wordpress.asOwner("media?orderby=id&order=asc"),
    setOption: (name, value) =>
      server.sql(`UPDATE blog.wp_options SET option_value = '${value}' WHERE option_name = '${name}'`),
    /** One for each day before 2026, as if the owner had written them. */
    addOldPosts: (count) =>
      server.sql(`USE blog; SET sql_mode = '';
        INSERT INTO wp_posts (post_author, post_name, post_title, post_content, guid, post_date, post_date_gmt, post_modified, post_modified_gmt)
        SELECT 1, name, name, 'An old post.', CONCAT('http://old/', name), day, day, day, day
        FROM (SELECT CONCAT('old-', seq) AS name, DATE '2026-01-01' - INTERVAL seq DAY AS day FROM seq_1_to_${count}) AS days`),
    /** Gives the function that removes it. */
    addPlugin(name, code) {
      const path = `${server.root}/wp-content/mu-plugins/${name}.php`;
      writeFileSync(path, `<?php ${code}`);
      return () => rmSync(path);
    },
    givePasswordTo(world, password = wordpress.password) {
      if (world.aws) world.aws.parameters.set("/dawnpost/test/secrets/wordpress-password", password);
      else vi.stubEnv("DAWNPOST_WORDPRESS_PASSWORD", password);
    },
  };
  await wordpress.setOption("permalink_structure", permalinks);
  return wordpress;
}

/** Runs one WordPress for the tests of a file. Each call of `site` or `blog` empties it. */
export function useWordPress() {
  let dir;
  let server;
  beforeAll(async () => {
    dir = mkdtempSync(join(tmpdir(), "dawnpost-wordpress-"));
    server = await startWordPressServer(dir);
    server.reset = await server.checkpoint();
  });
  afterAll(async () => {
    await server?.stop();
    rmSync(dir, { recursive: true, force: true });
  });

  const site = (options = {}) => openSite(server, options);

  /** A site, and a world that publishes to it. */
  async function blog({ home = "local", role, permalinks, start = `${FIRST_DAY}T07:40:00Z`, ...overrides } = {}) {
    const wordpress = await site({ role, permalinks });
    const settings = { ...wordpress.settings, ...overrides, site: { ...wordpress.settings.site, ...overrides.site } };
    const world = await startWorld(home, { verify: { timeoutSeconds: 1 }, ...settings }, { start });
    wordpress.givePasswordTo(world);
    return { wordpress, world };
  }
  return { site, blog };
}

/** Sends a post of the test's own to the site, with no run around it. */
export async function deliver({ platform }, fields, pictures = new Map()) {
  const post = { slug: "stands", date: FIRST_DAY, title: "New stands", description: "Two hives.", tags: [], ...fields };
  const key = postKey(post);
  const text = formatPost({ corrections: [], ...post });
  for (const [name, content] of pictures) await platform.files.put(`posts/pictures/${name}`, content);
  await platform.files.put(key, text);
  await (await openTarget(platform)).deploy({ kind: "post", slug: post.slug, key }, {});
  return {
    whyNotLive: async () => (await openTarget(platform)).whyNotLive({ ...post, key, text, isRetracted: false }),
  };
}
