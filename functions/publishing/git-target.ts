import { getText } from "../platform/records.js";
import type { Platform } from "../platform/seams.js";
import type { Repository } from "../site/git/index.js";
import { gitPostUrl, showsText } from "../site/git/live.js";
import { formatPost, parsePost } from "../site/post.js";
import type { Target } from "./target.js";

export function gitTarget(platform: Platform): Target {
  const { settings, files, parameters } = platform;
  const parse = (key: string, text: string) => parsePost(key, text, settings.schedule.timeZone);
  let opened: Promise<Repository> | undefined;
  const repository = () => {
    opened ??= Promise.all([import("../site/git/index.js"), parameters.get("secrets/git-token")]).then(([git, token]) =>
      git.openRepository(settings, { token, now: platform.now() }),
    );
    return opened;
  };
  async function textOf({ slug }: { slug: string }) {
    const post = await (await repository()).read(slug);
    return post && formatPost(post);
  }
  return {
    survey: async () => ({ posts: await (await repository()).posts(), upToDate: true }),
    textOf,
    // The host builds.
    build: async () => {},
    async deploy(change) {
      if (!change) return;
      const { kind, slug, key } = change;
      if (kind === "retract") return (await repository()).remove(slug);
      // An earlier run has pushed it, or the owner has merged it. Either way, the repository's text now counts.
      const pushed = kind === "post" && (await textOf(change));
      if (pushed) await files.put(key, pushed);
      else await (await repository()).publish(parse(key, (await getText(files, key)) ?? ""));
      await (await repository()).unstage(slug);
    },
    urlOf: (post) => gitPostUrl(settings, post),
    shows: (html, key, text) => showsText(html, parse(key, text), settings),
    ...(settings.target?.git.stagingBranch && {
      stage: async (post) => (await repository()).stage(post),
      unstage: async (slug) => (await repository()).unstage(slug),
    }),
  };
}
