import { describe, expect, test } from "vitest";
import { mail, read, textOf } from "./documents.js";

const WHITES = [
  ...["white", "WHITE", "snow", "ghostwhite", "#fff", "#ffff", "#FFFFFFFF", "window"],
  ...["rgb(255 255 255)", "rgb(100%, 100%, 100%)", "rgba(255, 255, 255, 1.0)", "rgb(255 255 255 / 50%)"],
  ...["hsl(0, 0%, 100%)", "hsl(120deg 100% 99%)", "hsla(0.5turn, 0%, 100%, .9)", "hwb(0 100% 0%)"],
  ...["lab(100 0 0)", "lch(100% 0 0)", "oklab(1 0 0)", "oklch(100% 0 0)"],
];
const CLEAR = ["transparent", "#0000", "#00000000", "rgb(0 0 0 / 0%)", "rgba(0,0,0,0.01)", "hsl(0 0% 0% / 0)"];

describe.each([
  ["a.html", (html) => html],
  ["a.md", (html) => html],
  ["a.eml", (html) => mail(html, "Content-Type: text/html; charset=utf-8")],
])("colours in %s", (name, wrap) => {
  const readStyled = (style) => textOf(name, wrap(`Dear <span style="${style}">Anna</span> all`));

  test.each([
    ...[...WHITES, ...CLEAR].map((colour) => `color: ${colour}`),
    "color: navy; background: hsl(240, 100%, 25%)",
    "color: rebeccapurple; background: #639 none no-repeat",
    "background-color: currentColor; color: teal",
    "color: #808080; background: rgb(0 0 0 / 50%)",
    "color: white !important; color: black",
    "background: hwb(0 0% 100%)",
    "-webkit-text-fill-color: white; color: black",
    "font: 0/0 serif",
  ])("%s hides text", async (style) => expect(await readStyled(style)).toMatch(/Dear +all$/));

  test.each([
    "color: hsl(0, 100%, 50%)",
    "color: rgb(0 0 0 / 40%)",
    "color: white; background: navy",
    "color: white; background: white url(night.jpg)",
    "color: white; text-shadow: 0 0 2px black",
    "background: rgb(0 0 0 / 10%)",
    "color: transparent; background: linear-gradient(red, blue); background-clip: text",
    "color: var(--brand)",
  ])("%s does not", async (style) => expect(await readStyled(style)).toContain("Anna"));
});

describe("a page's style sheet", () => {
  const page = (css) =>
    `<style>${css}</style><div id=post><p>one</p><p class="note old" data-state=draft>two</p></div><p class=note>three`;

  test.each([
    "#post .note { display: none }",
    "div > p + p { visibility: hidden }",
    "body p ~ .old { color: ivory }",
    ".note.old { opacity: 0 }",
    "[data-state=draft] { text-decoration: line-through }",
    "div p:nth-child(2) { font-size: 0 }",
    "div :last-of-type:not(:focus) { clip: rect(0, 0, 0, 0) }",
    "div:has(.old) > :is(.note) { height: 0; overflow: hidden }",
    "#post { .note { display: none } }",
    "#post { & > .note { display: none } }",
    ":root { --paper: hsl(0 0% 100%) } .old { color: var(--paper) }",
    "@media screen and (min-width: 600px) { .old { display: none } }",
    "@layer base { .old { display: none } }",
    "#post .old { display: none } .old { display: block }",
    ".old { display: none !important } #post .old { display: block }",
    "p:nth-child(x) { color: red } p::before { color: red } } .old { display: none",
  ])("hides text by %s", async (css) => expect(await textOf("a.html", page(css))).toBe("one\n\nthree"));

  test.each([
    ".old { display: none } #post .note { display: block }",
    "@layer base { #post .old { display: none } } .old { display: block }",
    "@media print { .old { display: none } }",
    "@media (max-width: 600px) { .old { display: none } }",
    "@media (prefers-color-scheme: dark) { .old { color: white } }",
    "@keyframes fade { from { opacity: 0 } } .old { opacity: 0; animation: fade 1s forwards }",
    ".old:hover, .old::after, nav .old { display: none }",
    "body { background: black; color: white }",
    "div { background: navy } div > p { color: white }",
  ])("hides nothing by %s", async (css) => expect(await textOf("a.html", page(css))).toBe("one\n\ntwo\n\nthree"));

  test("matches rows in a table body that the page leaves out", async () => {
    const html = "<style>tbody > tr:nth-child(even) { display: none }</style><table><tr><td>yes<tr><td>no</table>";
    expect(await textOf("a.html", html)).toBe("yes");
  });

  test("is refused if its selectors multiply without end", async () => {
    const css = `${"a, b {".repeat(40)} color: red`;
    await expect(read("a.html", `<style>${css}</style>Pears`)).rejects.toThrow(/style rules/);
  });
});

test.each([
  ["Pay <s>1</s>200 now", "Pay now"],
  ["Pay 1,200<span style='color:white'>.50</span> now", "Pay now"],
  ["Pay <s>1</s> 200 000 now", "Pay now"],
  ["Pay <s>-</s>5 now", "Pay now"],
  ["Pay <s>120</s> 99 now", "Pay 99 now"],
  ["Pay <s>$120</s>$99 now", "Pay $99 now"],
  ["Pay 1<s>x</s>2 now", "Pay 1 2 now"],
  ["Pay <del>120</del><ins>150</ins> now", "Pay 150 now"],
])("a figure is whole or gone in %s", async (html, expected) => expect(await textOf("a.html", html)).toBe(expected));
