import { describe, expect, test } from "vitest";
import { formatPost, postKey } from "../../functions/content/post.js";
import { openTarget } from "../../functions/targets/open.js";

const POST = {
  slug: "tide-tables",
  date: "2026-03-10",
  title: "The new tide tables",
  description: "What changes at the harbour.",
  body: "High water is at 7:30.",
  tags: ["harbour"],
  corrections: [],
};
const key = postKey(POST);

/** What every target must do. `start` gives the platform of a site that uses it and has no post yet. */
export function testTargetContract(name, start) {
  async function site() {
    const platform = await start();
    // Each step of a run opens the target anew.
    const target = () => openTarget(platform);
    async function change(kind, post) {
      if (kind === "retract") await platform.files.remove([key]);
      else await platform.files.put(key, formatPost(post));
      const made = { kind, slug: post.slug, key };
      await (await target()).build(made, {});
      return async () => (await target()).deploy(made, {});
    }
    const apply = async (kind, post = POST) => (await change(kind, post))();
    const whyNotLive = async (post = POST, isRetracted = false) =>
      (await target()).whyNotLive({ ...post, key, text: formatPost(post), isRetracted });
    return { target, change, apply, whyNotLive };
  }

  describe(`the target contract, ${name}`, () => {
    test("a post is live after deploy and not before, and a repeated deploy does no harm", async () => {
      const { target, change, whyNotLive } = await site();
      const deploy = await change("post", POST);
      expect(await whyNotLive()).toMatch(/tide-tables.* answered 404|no post "tide-tables"/);
      await deploy();
      await deploy();
      expect(await whyNotLive()).toBeUndefined();

      const opened = await target();
      const { posts, upToDate } = await opened.survey();
      expect(posts).toEqual([expect.objectContaining({ slug: POST.slug, date: POST.date, title: POST.title })]);
      expect([posts[0].published, upToDate]).toEqual([true, true]);
      expect(await opened.takenSlugs()).toEqual([POST.slug]);
      expect(await opened.textOf(posts[0])).toContain(POST.body);
      expect(await opened.addressOf(POST)).toMatch(/^https?:\/\/.*(tide-tables|\?p=\d)/);
    });

    test("it tells one revision from another", async () => {
      const { apply, whyNotLive } = await site();
      const corrected = {
        ...POST,
        body: "High water is at 8:30.",
        corrections: [{ date: "2026-03-11", note: "Later." }],
      };
      await apply("post");
      expect(await whyNotLive(corrected)).toContain("not with this revision");
      await apply("correct", corrected);
      expect(await whyNotLive(corrected)).toBeUndefined();
      expect(await whyNotLive(POST)).toContain("not with this revision");
    });

    test("a retraction is not done until the page is gone, and can be repeated", async () => {
      const { target, apply, whyNotLive } = await site();
      await apply("post");
      expect(await whyNotLive(POST, true)).toContain("still answered 200");
      await apply("retract");
      await apply("retract");
      expect(await whyNotLive(POST, true)).toBeUndefined();
      expect((await (await target()).survey()).posts).toEqual([]);
    });

    test("its site check waits for a first post, and then it and doctor pass", async () => {
      const { target, apply } = await site();
      expect(await (await target()).checkSite(undefined)).toEqual({ skipped: "no post yet" });
      await apply("post");
      const opened = await target();
      expect(await opened.checkSite(POST.slug)).toMatchObject({ detail: expect.stringContaining("served") });
      expect(opened.doctorChecks.length).toBeGreaterThan(0);
      const results = await Promise.all(opened.doctorChecks.map(({ run }) => run()));
      expect(results.join()).toMatch(/answers|served/);
    });
  });
}
