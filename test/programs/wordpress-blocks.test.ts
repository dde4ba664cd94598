import { DomUtils, parseDocument } from "htmlparser2";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { launchBrowser } from "../support/browser.js";
import { partsOf, pictureContents, RICH_BODY, RICH_CODE } from "../support/rich-post.js";
import { deliver, useWordPress } from "../support/wordpress.js";
import { LOGIN_PASSWORD } from "../support/wordpress-server.mjs";

const { blog } = useWordPress();

let browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser?.close());

const LIVE_MARKUP = ["[hive]", '[hive size="2"]x[/hive]', "[[hive]]", "<!-- wp:hive /-->", "<!--more-->", "<b>x</b>"];
const BARE_ADDRESS = "https://example.com/video";

/** Whatever WordPress runs or embeds leaves this mark. */
const RUNNING = `
add_shortcode('hive', fn() => 'IT-RAN');
add_filter('render_block', fn($html, $block) => $block['blockName'] === 'core/hive' ? 'IT-RAN' : $html, 10, 2);
add_action('init', fn() => wp_embed_register_handler('video', '#example.com/video#', fn() => 'IT-RAN'));
foreach (['the_title', 'the_excerpt', 'get_the_excerpt'] as $filter) add_filter($filter, 'do_shortcode');`;

const escaped = (text) => text.replace(/[[\]<]/g, "\\$&");

const MARKUP_POST = {
  title: "On [hive] & <b>bees</b>",
  description: "About [hive].",
  tags: ["[hive]"],
  body: [
    ...LIVE_MARKUP.map(escaped),
    BARE_ADDRESS,
    `- \`[hive]\` :-)\n\n\`\`\`\n[hive]\n${BARE_ADDRESS}\n\`\`\``,
    "[A link](https://example.com/[hive])",
  ].join("\n\n"),
};

const textOf = (html) => DomUtils.textContent(parseDocument(html));

/** Opens a post in the block editor, as its owner. */
async function openEditor(wordpress, id) {
  const page = await browser.newPage();
  await page.route(
    (url) => !url.href.startsWith(wordpress.url),
    (route) => route.abort(),
  );
  await page.request.post(`${wordpress.url}wp-login.php`, {
    form: { log: "editor", pwd: LOGIN_PASSWORD },
    maxRedirects: 0,
  });
  await page.goto(`${wordpress.url}wp-admin/post.php?action=edit&post=${id}`);
  await page.waitForFunction("window.wp?.data?.select('core/block-editor').getBlockCount() > 0");
  return {
    blocks: () =>
      page.evaluate(`{
        const editor = wp.data.select("core/block-editor");
        editor.getClientIdsWithDescendants().map(editor.getBlock).map(({ name, isValid }) => ({ name, isValid }));
      }`),
    /** Has the editor write out each block's text anew, as it does once the owner types there, and saves. */
    async retypeAndSave() {
      await page.evaluate(`(async () => {
        const editor = wp.data.select("core/block-editor");
        for (const id of editor.getClientIdsWithDescendants()) {
          const { name, attributes } = editor.getBlock(id);
          if (!attributes.content) continue;
          const preserveWhiteSpace = name === "core/code";
          const value = wp.richText.create({ html: attributes.content, preserveWhiteSpace });
          const content = wp.richText.toHTMLString({ value, preserveWhiteSpace });
          wp.data.dispatch("core/block-editor").updateBlockAttributes(id, { content });
        }
        wp.data.dispatch("core/block-editor").insertBlocks(wp.blocks.createBlock("core/paragraph", { content: "Added." }));
        await wp.data.dispatch("core/editor").savePost();
      })()`);
      await page.close();
    },
  };
}

// WordPress filters what an author saves, and not what an editor saves.
describe.each(["editor", "author"])("as an %s", (role) => {
  test("a post arrives with exact code, its pictures, excerpt, tags, featured picture and AI note", async () => {
    const { wordpress, world } = await blog({ role });
    const existing = await wordpress.asOwner("tags", { name: "bees" });
    const fields = { body: RICH_BODY, tags: ["Bees", "Wood & wax"], ai: "reviewed" };
    const { whyNotLive } = await deliver(world, fields, await pictureContents());
    expect(await whyNotLive()).toBeUndefined();

    const [[post], media] = [await wordpress.posts(), await wordpress.media()];
    const { code, pictures } = partsOf(post.content.rendered);
    expect(code).toEqual(RICH_CODE);
    expect(pictures.map(({ src }) => src)).toEqual(media.map(({ source_url }) => source_url));
    expect(pictures[1].alt).toBe("The new stand");
    expect(media.map((medium) => medium.post)).toEqual([post.id, post.id]);
    expect(post).toMatchObject({ excerpt: { raw: "Two hives." }, featured_media: media[0].id });
    expect(post.tags).toEqual([existing.id, expect.any(Number)]);
    expect(textOf(post.content.rendered).trim()).toMatch(/That is all\.\s+.*AI.*$/);
  });

  test("text runs and embeds nothing, also after the owner has retyped it in the editor", async () => {
    const { wordpress, world } = await blog({ role });
    wordpress.addPlugin("running", RUNNING);
    const { whyNotLive } = await deliver(world, MARKUP_POST);
    async function expectOnlyText() {
      const [{ content, link }] = await wordpress.posts();
      for (const text of [...LIVE_MARKUP, BARE_ADDRESS, ":-)"]) {
        expect(textOf(content.rendered).replace(/[“”″]/g, '"').replaceAll("–", "--")).toContain(text);
      }
      for (const address of [link, "/", "/feed/"]) expect((await wordpress.page(address)).text).not.toContain("IT-RAN");
      expect(await whyNotLive()).toBeUndefined();
    }
    await expectOnlyText();
    const [{ id }] = await wordpress.posts();
    await (await openEditor(wordpress, id)).retypeAndSave();
    expect((await wordpress.posts())[0].content.raw).toContain("Added.");
    await expectOnlyText();

    const content = `[hive]\n\n<!-- wp:hive /-->\n\n${BARE_ADDRESS}`;
    const owners = await wordpress.asOwner("posts", { content });
    expect(owners.content.rendered.match(/IT-RAN/g)).toHaveLength(3);
  });

  test("the editor opens every block as a valid one of its own", async () => {
    const { wordpress, world } = await blog({ role });
    const more = "### Third\n\n- a\n  - b[^1]\n\n---\n\n| a | b |\n| :-: | --: |\n| 1 | ~~2~~ |\n\n[^1]: A note.";
    const corrections = [{ date: "2026-03-02", note: "Two, not three." }];
    await deliver(world, { body: `${RICH_BODY}\n\n${more}`, ai: "unreviewed", corrections }, await pictureContents());
    const [{ id }] = await wordpress.posts();
    const blocks = await (await openEditor(wordpress, id)).blocks();
    expect(blocks.filter(({ isValid }) => !isValid)).toEqual([]);
    const names = new Set(blocks.map(({ name }) => name.replace("core/", "")));
    expect([...names].sort().join(" ")).toBe("code heading image list list-item paragraph quote separator table");
  });
});

test.each([
  ["en", `It's the "old" 3x4 stand -- 6' 2" wide... (c) '99, from Wordpress --- 'tis so.`],
  ["fa", "دمای کندو -3.2 درجه بود، و «ملکه» با C++ می‌نویسد."],
  ["ja", "巣箱は4つです 🐝。"],
])("WordPress's typography does not keep a post in %s from being live", async (language, sentence) => {
  const { world } = await blog({ site: { language } });
  const { whyNotLive } = await deliver(world, { title: sentence, body: `${sentence}\n\n## ${sentence}` });
  expect(await whyNotLive()).toBeUndefined();
});

test("a post is not live while one of its pictures is not served", async () => {
  const { wordpress, world } = await blog();
  const { whyNotLive } = await deliver(world, { body: RICH_BODY }, await pictureContents());
  wordpress.around = (request, pass) => (request.url.endsWith(".png") ? [404, "Not found"] : pass());
  expect(await whyNotLive()).toMatch(/the picture .*png answered 404/);
});
