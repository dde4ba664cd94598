import { formatPost, parsePost, postKey } from "../../content/post.js";
import { getRecord, getText, putRecord } from "../../platform/records.js";
import type { Platform } from "../../platform/seams.js";
import type { GitSettings } from "../../platform/settings.js";
import { sha256 } from "../../platform/text.js";
import type { Target } from "../target.js";
import { gitPostUrl, showsText } from "./live.js";
import { gitSiteOf } from "./presets.js";
import type { Repository } from "./repository.js";

const pushedRecord = (slug: string) => `evidence/pushed/${slug}.json`;

export function gitTarget(platform: Platform, git: GitSettings): Target {
  const { settings, files, parameters } = platform;
  const parse = (key: string, text: string) => parsePost(key, text, settings.schedule.timeZone);
  const site = gitSiteOf(git, settings);
  let opened: Promise<Repository> | undefined;
  const repository = () => {
    opened ??= Promise.all([import("./repository.js"), parameters.get("secrets/git-token")]).then(([module, token]) =>
      module.openRepository(site, { token, now: platform.now() }),
    );
    return opened;
  };
  async function inRepository({ slug }: { slug: string }) {
    const post = await (await repository()).read(slug);
    return post && formatPost(post);
  }
  return {
    survey: async () => ({ posts: await (await repository()).posts(), upToDate: true }),
    slugs: async () => (await (await repository()).posts()).map(({ slug }) => slug),
    // The owner may have edited either the repository or our copy.
    async textOf(post) {
      const copy = await getText(files, postKey(post));
      const pushed = await getRecord<{ sha256: string }>(files, pushedRecord(post.slug));
      return copy && pushed && sha256(copy) !== pushed.value.sha256 ? copy : inRepository(post);
    },
    // The host builds.
    build: async () => {},
    async deploy(change) {
      if (!change) return;
      const { kind, slug, key } = change;
      if (kind === "retract") return (await repository()).remove(slug);
      // An earlier run has pushed it, or the owner has merged it. Either way, the repository's text now counts.
      const pushed = kind === "post" && (await inRepository(change));
      const text = pushed || ((await getText(files, key)) ?? "");
      if (pushed) await files.put(key, pushed);
      else await (await repository()).publish(parse(key, text));
      await putRecord(files, pushedRecord(slug), { sha256: sha256(text) });
      await (await repository()).unstage(slug);
    },
    urlOf: (post) => gitPostUrl(site, post),
    shows: (html, key, text) => showsText(html, parse(key, text), site),
    ...(git.stagingBranch && {
      stage: async (post) => (await repository()).stage(post),
      unstage: async (slug) => (await repository()).unstage(slug),
    }),
  };
}
