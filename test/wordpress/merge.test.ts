import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sha256 } from "../../functions/platform/text.js";
import { bodyBlocks } from "../../functions/targets/wordpress/blocks.js";
import { mergeBlocks } from "../../functions/targets/wordpress/merge.js";
import { piecesOf } from "../../functions/targets/wordpress/pieces.js";
import { isBalanced, tokensOf } from "../../functions/targets/wordpress/tokens.js";

const SEEDED = { seed: 20, numRuns: 200 };
const AROUND = { siteUrl: "https://notes.example.com/", language: "en", pictures: new Map() };
const WORDS_IN_BLOCK = 12;
const OPENINGS = ["", "## ", "- ", "1. ", "> "];

const blocksOf = (body) => bodyBlocks({ title: "Stands", body }, AROUND);
const contentOf = (body) => blocksOf(body).join("\n\n");

/** No word occurs twice, so each edit has one right place. */
const wordAt = (block, place) => `w${sha256(`${block} ${place}`).slice(0, 6)}`;

function bodyOf(openings, edits = []) {
  const word = (block, place) =>
    edits.find((edit) => edit.block === block && edit.place === place)?.text ?? wordAt(block, place);
  const words = (block) => Array.from({ length: WORDS_IN_BLOCK }, (_, place) => word(block, place)).join(" ");
  return openings.map((opening, block) => opening + words(block)).join("\n\n---\n\n");
}

const merge = (base, corrected, remoteHtml) => mergeBlocks(blocksOf(base), blocksOf(corrected), remoteHtml);

const openings = fc.array(fc.constantFrom(...OPENINGS), { minLength: 3, maxLength: 6 });
const anEdit = (...texts) =>
  fc.record({ block: fc.nat(2), place: fc.nat(WORDS_IN_BLOCK - 1), text: fc.constantFrom(...texts) });
const ownersEdit = anEdit("**mine**", "my own words", "[ours](https://example.com/)", "7:30");
const correction = anEdit("3.5", "*two* hives", "`kg`");
const areApart = (a, b) => a.block !== b.block || Math.abs(a.place - b.place) > 1;

test("edits of different words are both kept", () => {
  const bothKept = fc.property(openings, ownersEdit, correction, (shape, owners, corrected) => {
    fc.pre(areApart(owners, corrected));
    const merged = merge(bodyOf(shape), bodyOf(shape, [corrected]), contentOf(bodyOf(shape, [owners])));
    expect(merged).toEqual({ html: contentOf(bodyOf(shape, [owners, corrected])), clashes: [] });
  });
  fc.assert(bothKept, SEEDED);
});

test("two edits of one word clash, and the owner's stays", () => {
  const ownersStays = fc.property(openings, ownersEdit, correction, (shape, owners, { text }) => {
    const remote = contentOf(bodyOf(shape, [owners]));
    const merged = merge(bodyOf(shape), bodyOf(shape, [{ ...owners, text }]), remote);
    expect(merged).toEqual({ html: remote, clashes: [expect.any(String)] });
  });
  fc.assert(ownersStays, SEEDED);
});

test("a correction that has arrived already changes nothing", () => {
  const arrivesOnce = fc.property(openings, correction, (shape, edit) => {
    const corrected = `${bodyOf(shape, [edit])}\n\nA new paragraph.`;
    expect(merge(bodyOf(shape), corrected, contentOf(corrected))).toEqual({ html: contentOf(corrected), clashes: [] });
  });
  fc.assert(arrivesOnce, SEEDED);
});

test("on a post that the owner has not touched, moved, dropped and new paragraphs give the corrected post", () => {
  const paragraphs = Array.from({ length: 8 }, (_, block) =>
    [0, 1, 2, 3].map((place) => wordAt(block, place)).join(" "),
  );
  const anyBody = fc.shuffledSubarray(paragraphs, { minLength: 1 }).map((some) => some.join("\n\n"));
  const becomesCorrected = fc.property(anyBody, anyBody, (base, corrected) => {
    const { html, clashes } = merge(base, corrected, contentOf(base));
    expect([html.trim().replace(/\n{3,}/g, "\n\n"), clashes]).toEqual([contentOf(corrected), []]);
  });
  fc.assert(becomesCorrected, SEEDED);
});

test("a figure is never made from halves of the owner's and the correction's", () => {
  const merged = merge("It weighs 3.5 kg today.", "It weighs 4.5 kg today.", contentOf("It weighs 3.8 kg today."));
  expect(merged.clashes).toHaveLength(1);
});

const fragment = fc.constantFrom(
  ...["<!-- wp:group -->", "<!-- /wp:group -->", "<!-- wp:paragraph -->", "<!-- /wp:paragraph -->", "<!-- wp:x /-->"],
  ...[
    "<p>",
    "</p>",
    "<ul>",
    "</ul>",
    "<br>",
    "<",
    "<!--",
    "-->",
    "&amp;",
    "&",
    "\n",
    "\n\n",
    " ",
    "bee",
    "🐝",
    "[a]",
    "`",
  ],
);
const anyMarkup = fc.array(fragment, { maxLength: 30 }).map((fragments) => fragments.join(""));

test("any stored HTML, however broken, is cut into pieces that join to the same bytes", () => {
  const joinsAgain = fc.property(anyMarkup, (stored) => {
    expect(
      piecesOf(stored)
        .map(({ html }) => html)
        .join(""),
    ).toBe(stored);
  });
  fc.assert(joinsAgain, SEEDED);
});

test("no text opens a block, a shortcode or an element of its own", () => {
  const staysText = fc.property(anyMarkup, (text) => {
    const content = contentOf(`Text ${text}`);
    expect(content).not.toMatch(/<!-- \/?wp:(group|x)|\[a\]|<ul>/);
    expect(isBalanced(tokensOf(content))).toBe(true);
  });
  fc.assert(staysText, SEEDED);
});

describe("among the owner's own kinds of blocks", () => {
  const block = (name, html) => `<!-- wp:${name} -->\n${html}\n<!-- /wp:${name} -->`;
  const button = block(
    "button",
    '<div class="wp-block-button"><a class="big" href="https://example.com/x">Book now</a></div>',
  );
  const remote = [
    block("pullquote", "<figure><blockquote><p>Bees keep time.</p><cite>A proverb</cite></blockquote></figure>"),
    block("html", '<div style="color:red">Opening hours 9 to 5</div>'),
    block("buttons", `<div class="wp-block-buttons">${button}</div>`),
    block("paragraph", "<p>Closing words.</p>"),
  ].join("\n\n");
  const base =
    "> Bees keep time.\n>\n> A proverb\n\nOpening hours 9 to 5\n\n[Book now](https://example.com/x)\n\nClosing words.";

  test.each([
    ["Book now", "Reserve"],
    ["Opening hours 9 to 5", "Closed until spring"],
    ["Bees keep time", "Nothing hurries a queen along in the month of May"],
  ])("rewording all of %s keeps its block", (before, after) => {
    expect(merge(base, base.replace(before, after), remote)).toEqual({
      html: remote.replace(before, after),
      clashes: [],
    });
  });

  test.each([
    ["example.com/x", "example.com/y"],
    ["Opening hours 9 to 5", "Closed until spring.\n\nDo call."],
  ])("a change of %s that would cost a block its kind or its style clashes", (before, after) => {
    expect(merge(base, base.replace(before, after), remote).clashes).toHaveLength(1);
  });

  test("a paragraph after a button goes below the row of buttons", () => {
    const { html } = merge(base, base.replace("Closing", "Or call.\n\nClosing"), remote);
    expect(html).toBe(remote.replace("<!-- /wp:buttons -->", `$&\n\n${block("paragraph", "<p>Or call.</p>")}`));
  });
});
