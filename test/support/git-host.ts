import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { scratch } from "./scratch.js";

const ELEVENTY = fileURLToPath(new URL("../../node_modules/@11ty/eleventy/cmd.cjs", import.meta.url));
const page = (title, content) =>
  `<!doctype html><html><head><title>${title} | Blog</title></head><body><h1>${title}</h1><main>${content}</main><footer><p>Thanks for reading.</p></footer></body></html>`;

/** Small sites that let raw HTML through, as many real ones do. `build` writes to $OUT. */
const SITES = {
  hugo: {
    build: 'hugo --noBuildLock --destination "$OUT"',
    files: {
      "hugo.toml": 'disableKinds = ["taxonomy", "term", "rss", "sitemap"]\n[markup.goldmark.renderer]\nunsafe = true\n',
      "layouts/_default/single.html": page("{{ .Title }}", "{{ .Content }}"),
      "layouts/_default/list.html": page("Posts", ""),
    },
    broken: { "layouts/_default/single.html": "{{ .Title" },
  },
  eleventy: {
    build: `"${process.execPath}" "${ELEVENTY}" --quiet --output="$OUT"`,
    files: {
      "posts/posts.json": '{ "layout": "post.liquid" }',
      "_includes/post.liquid": page("{{ title }}", "{{ content }}"),
    },
    broken: { "_includes/post.liquid": "{% if" },
  },
  jekyll: {
    build: 'jekyll build --quiet --disable-disk-cache --destination "$OUT"',
    files: { "_config.yml": "title: Blog\n", "_layouts/post.html": page("{{ page.title }}", "{{ content }}") },
    broken: { "_layouts/post.html": "{% if" },
  },
};

const env = {
  PATH: process.env.PATH,
  LANG: "C.UTF-8",
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_AUTHOR_NAME: "Owner",
  GIT_AUTHOR_EMAIL: "owner@example.com",
  GIT_COMMITTER_NAME: "Owner",
  GIT_COMMITTER_EMAIL: "owner@example.com",
};

/**
 * A real `git http-backend` on loopback, whose hook builds the main branch with a real generator, and the built site.
 * Call it inside a test; it ends with the test. Options: `generator`, `token`, `files` (added to the first commit),
 * `build: false` (no generator runs) `buildZone` (the build's TZ) and `basePath` (where the site is served).
 */
export async function gitHost({
  generator = "hugo",
  token = undefined,
  files = {},
  build = true,
  buildZone = "UTC",
  basePath = "/",
} = {}) {
  const root = scratch();
  const [bare, work, site] = ["blog.git", "work", "site"].map((name) => join(root, name));
  const preset = SITES[generator] ?? { files: {} };
  const run = (cwd, args) =>
    execFileSync("git", args, { cwd, env, encoding: "utf8", stdio: "pipe", maxBuffer: 1e8 }).trim();
  const hook = (name, script) => writeFileSync(join(bare, "hooks", name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  run(root, ["init", "--bare", "-b", "main", bare]);
  run(root, ["clone", bare, work]);
  run(bare, ["config", "http.receivepack", "true"]);
  run(bare, ["config", "uploadpack.allowFilter", "true"]);
  run(bare, ["config", "receive.fsckObjects", "true"]);
  run(bare, ["config", "receive.denyNonFastForwards", "true"]);
  mkdirSync(join(bare, "hooks"), { recursive: true });
  // As on a real host, a failed build leaves the last good site up, and the push still succeeds.
  const deploy = `grep -q refs/heads/main || exit 0
export HOME="${root}" OUT="${root}/next" TZ=${buildZone}
rm -rf "$OUT" "${root}/source"; mkdir "$OUT" "${root}/source"
git archive main | tar -x -C "${root}/source"; unset GIT_DIR; cd "${root}/source"
${preset.build} >"${root}/build.log" 2>&1 && rm -rf "${site}" && mv "$OUT" "${site}"`;
  if (build) hook("post-receive", deploy);

  async function serveGit(request, response, url) {
    const password = Buffer.from(request.headers.authorization?.slice(6) ?? "", "base64")
      .toString()
      .split(":")[1];
    if (token && password !== token) return response.writeHead(401, { "www-authenticate": "Basic" }).end();
    const body = await buffer(request);
    if (await host.intercept?.(request, response)) return;
    const cgi = {
      GIT_PROJECT_ROOT: root,
      GIT_HTTP_EXPORT_ALL: "1",
      PATH_INFO: url.pathname,
      QUERY_STRING: url.search.slice(1),
    };
    const about = {
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers["content-type"],
      CONTENT_LENGTH: `${body.length}`,
    };
    const backend = spawn("git", ["http-backend"], {
      env: { ...env, ...cgi, ...about },
      stdio: ["pipe", "pipe", "ignore"],
    });
    backend.stdin.on("error", () => {}).end(body);
    const output = await buffer(backend.stdout);
    const end = output.indexOf("\r\n\r\n");
    const { Status = "200", ...headers } = Object.fromEntries(
      output
        .toString("utf8", 0, end)
        .split("\r\n")
        .map((line) => line.split(": ")),
    );
    host.bytes += body.length + output.length;
    response.writeHead(Number.parseInt(Status, 10), headers).end(output.subarray(end + 4));
  }

  const server = createServer((request, response) => {
    const url = new URL(request.url, "http://127.0.0.1");
    if (/^\/[\w-]+\.git\//.test(url.pathname)) return serveGit(request, response, url);
    const file = join(site, decodeURIComponent(url.pathname).replace(/\/$/, "/index.html").slice(basePath.length));
    response.setHeader("server", host.serverName);
    if (!url.pathname.startsWith(basePath) || !existsSync(file)) return response.writeHead(404).end("Not found");
    response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(readFileSync(file));
  }).listen(0, "127.0.0.1");
  // The owner's commands block this process, and an idle connection must not expire meanwhile.
  server.keepAliveTimeout = 0;
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${server.address().port}`;

  function asOwner(branch, act) {
    run(work, ["fetch"]);
    const start = [branch, "main"].find((name) => run(bare, ["branch", "--list", name]));
    run(work, ["checkout", "-B", branch, ...(start ? [`origin/${start}`] : [])]);
    act();
    run(work, ["push", "origin", branch]);
  }

  const host = {
    /** For `target.git.url` and `site.url`. */
    url: `${origin}/blog.git`,
    siteUrl: origin + basePath,
    serverName: "loopback",
    /** Git traffic so far. */
    bytes: 0,
    /** Set it to see each git request first. It returns true if it has dealt with the request. */
    intercept: undefined,
    /** Runs git in the host's own repository. */
    git: (...args) => run(bare, args),
    subjects: (branch = "main") => host.git("log", "--format=%s", branch).split("\n"),
    paths: (branch = "main") => host.git("ls-tree", "-r", "-z", "--name-only", branch).split("\0").filter(Boolean),
    file: (path, branch = "main") => host.git("show", `${branch}:${path}`),
    buildLog: () => readFileSync(join(root, "build.log"), "utf8"),
    /** Commits and pushes as the owner. A file given as undefined is deleted. */
    commit: (changes, branch = "main") =>
      asOwner(branch, () => {
        for (const [path, content] of Object.entries(changes)) {
          mkdirSync(dirname(join(work, path)), { recursive: true });
          if (content === undefined) rmSync(join(work, path));
          else writeFileSync(join(work, path), content);
        }
        run(work, ["add", "-A"]);
        run(work, ["commit", "--allow-empty", "-qm", "Owner's change"]);
      }),
    merge: (branch, { squash = false } = {}) =>
      asOwner("main", () => {
        run(work, ["merge", "--no-commit", squash ? "--squash" : "--no-ff", `origin/${branch}`]);
        run(work, ["commit", "--allow-empty", "-qm", `Merge ${branch}`]);
      }),
    rejectPushes: (reason = "protected branch") => hook("pre-receive", `echo '${reason}' >&2; exit 1`),
    /** As Vercel does for a private repository. */
    deployOnlyCommitsBy: (email) =>
      hook("post-receive", `[ "$(git log -1 --format=%ae main)" = ${email} ] || exit 0\n${deploy}`),
    acceptPushes: () => hook("pre-receive", "exit 0"),
    breakBuild: () => host.commit(preset.broken),
    /** Mends the site, which also builds whatever was pushed meanwhile. */
    fixBuild: () => host.commit(preset.files),
  };
  host.commit({ ...preset.files, ...files });
  return host;
}
