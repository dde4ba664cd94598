import fc from "fast-check";
import iconv from "iconv-lite";
import { createMarkdownExit } from "markdown-exit";
import { describe, expect, test } from "vitest";
import { mail, read, textOf } from "./documents.js";

describe("Markdown", () => {
  const article =
    "# Größe\n\nDie *schöne* Ernte  \nkostet 15 €.\n\n```html\n<!-- kept -->\n```\n\nAnd `<!-- this -->`.";

  test.each([
    ["as typed", Buffer.from(article)],
    ["with a BOM and CRLF", Buffer.from(`\ufeff${article.replaceAll("\n", "\r\n")}\r\n`)],
    ["decomposed", Buffer.from(article.normalize("NFD"))],
    ["as UTF-16", iconv.encode(article, "utf16le", { addBOM: true })],
    ["as big-endian UTF-16", iconv.encode(article, "utf16be", { addBOM: true })],
    ["as UTF-32", iconv.encode(article, "utf32be", { addBOM: true })],
    ["as Windows-1252", iconv.encode(article, "cp1252")],
    ["with a comment", Buffer.from(article.replace("Die", "<!-- a\n\n```\nb -->\n\nDie"))],
    ["with its title in front matter", Buffer.from(article.replace("# Größe", '---\ntitle: "Größe"\nx: 1\n---'))],
    ["with its title twice", Buffer.from(`+++\ntitle = 'Größe'\n+++\n\n${article}`)],
  ])("is the same %s", async (_, bytes) => expect(await textOf("a.md", bytes)).toBe(article));

  test.each([
    "<!-- no -->",
    "%%no%%",
    "<script>no</script>",
    '<span style="display: none"><span>no</span> no</span>',
    "{% comment %}no{% endcomment %}",
    "\n\n[//]: # (no)\n\n",
  ])("drops %j", async (hidden) => expect(await textOf("a.md", `A ${hidden} B`)).toMatch(/^A\s+B$/));

  test("front matter goes to the margins, but a rule is none", async () => {
    expect(await read("a.md", "---\nconfidential: true\n---\nHi")).toEqual({
      text: "Hi",
      margins: "confidential: true",
    });
    expect(await textOf("a.md", "---\nHello there\n---\nHi")).toBe("---\nHello there\n---\nHi");
  });

  test("an unclosed comment is refused", () => expect(read("a.md", "A\n\n<!-- no")).rejects.toThrow(/never closed/));
  test.each(["a.md", "a.txt"])("an empty %s is empty text", async (name) => expect(await textOf(name, "")).toBe(""));
});

describe("plain text", () => {
  test.each([
    ["cp1252", "The café sells coffee for 3 € and tea for £2"],
    ["cp866", "Груши созрели, и мы собрали весь урожай за два дня"],
    ["koi8-r", "Груши созрели, и мы собрали весь урожай за два дня"],
    ["cp1251", "Груші достигли, і ми зібрали врожай"],
    ["cp1251", "Крушке су сазреле и обрали смо их"],
    ["cp1256", "نضجت الكمثرى وجمعنا المحصول في يومين"],
    ["cp1250", "Zażółć gęślą jaźń, to jest przykładowy tekst po polsku"],
    ["cp1251", "Привет, это пример текста на русском языке"],
    ["shift_jis", "名前は佐藤です"],
    ["utf16be", "Hello there, wörld"],
  ])("is read in %s", async (encoding, text) => expect(await textOf("a.txt", iconv.encode(text, encoding))).toBe(text));

  test("is read by all of its bytes, and not by its start alone", async () => {
    const page = `<style>${" ".repeat(300_000)}</style><p>Die Größe der Äpfel – 5 €`;
    expect(await textOf("a.html", iconv.encode(page, "cp1252"))).toBe("Die Größe der Äpfel – 5 €");
  });

  test.each([
    ["iso-8859-15", "iso-8859-15", "5 €"],
    ["iso-8859-1", "cp1252", "5 €"],
    ["utf-8", "cp1252", "Die Größe der Äpfel ist schön"],
  ])("a page that declares %s is read as %s", async (declared, encoding, text) => {
    expect(await textOf("a.html", iconv.encode(`<meta charset="${declared}"><p>${text}`, encoding))).toBe(text);
  });

  test("bytes that the declared charset lacks are refused", () =>
    expect(read("a.html", Buffer.from('<meta charset="euc-jp"><p>\xff', "latin1"))).rejects.toThrow(/encoding/));

  test("keeps typed structure, and needs no escapes for ordinary signs", async () => {
    const text = "# Plan\n\nR&D costs 5 * 3 < 20 (see a_b [1], C:\\tmp, #4, 10%*).\n\n- one\n  1. inner\n- two";
    expect(await textOf("a.txt", text)).toBe(text);
  });

  test("a list is not renumbered", async () => {
    expect(createMarkdownExit().render(await textOf("a.txt", "1. a\n\n5. b"))).toContain('<ol start="5">');
  });
});

describe("CSV", () => {
  test.each([
    'Kind,Price\nPear,"1,5"',
    "Kind;Price\r\nPear;1,5\r\n;\r\n",
    "sep=;\nKind;Price\nPear;1,5",
    "\tKind\tPrice\n\n\tPear\t1,5",
  ])("%j", async (csv) => expect(await textOf("a.csv", csv)).toBe("| Kind | Price |\n| --- | --- |\n| Pear | 1,5 |"));

  test("a row that would shift is refused", () => expect(read("a.csv", "a,b\nx,1,000")).rejects.toThrow(/Row 2/));
});

describe("HTML", () => {
  test("leaves out chrome and whatever is hidden", async () => {
    const { text, margins } = await read(
      "a.html",
      `<title>Tab</title><style>.x{display:none}@media print{.y{display:none}}</style><nav>no</nav><h1>Pears</h1>
      <p class=y>10<sup>6</sup> <del>no</del><i hidden>no</i><i class=x>no</i><!-- no --><a href="javascript:no">go</a>
      <ol start=3><li>a<ul><li>b</ul><li>c</ol><footer>Internal</footer>
      <table><tr><th>A<th>B<th>C<tr><td rowspan=2>r<td>1<td>2<tr><td colspan=2>3|4</table>`,
    );
    expect(text).toBe(
      "# Pears\n\n10⁶ go\n\n3. a\n   - b\n4. c\n\n| A | B | C |\n| --- | --- | --- |\n| r | 1 | 2 |\n| r | 3\\|4 |  |",
    );
    expect(margins).toBe("Tab\nInternal");
  });

  test("any text stays that text when the Markdown is rendered", async () => {
    const markdown = createMarkdownExit({ html: true });
    const pieces = [
      ..."\\`*_~[]()<>&#!|-+=:. a1",
      "amp;",
      "1.",
      "<br>",
      "```",
      "http://a",
      "@b.c",
      "<a>",
      "</a>",
      "\u200b",
    ];
    const tags = { "<br>": "<br>", "<a>": '<a href="http://a/(b)">', "</a>": "</a>" };
    const entities = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
    const frames = fc.constantFrom("<p>", "<h2>", "<ul><li>", "<blockquote>", "<table><tr><td>x<td>");
    await fc.assert(
      fc.asyncProperty(frames, fc.array(fc.constantFrom(...pieces), { maxLength: 12 }), async (frame, parts) => {
        const html = `<p>x</p>${frame}${parts.map((part) => tags[part] ?? entities(part)).join("")}`;
        const visible = (page) => page.replace(/<[^>]*>|[\s;]|\u200b/g, "");
        const rendered = markdown.render(await textOf("a.html", html));
        expect(visible(rendered)).toBe(visible(html));
        expect(rendered).not.toMatch(/<(em|strong|code|s|hr|img|h1|ol)\b/);
      }),
      { numRuns: 500 },
    );
  });
});

describe("mail", () => {
  test.each([
    "---------- Forwarded message ---------\nFrom: Cy <cy@example.com>\nDate: Mon\nSubject: Old\nTo: A <a@example.com>,\nB <b@example.com>\n",
    "Von: Cy\nGesendet: Montag\nAn: Ann\nBetreff: Old\n",
    "On Mon, 1 Jan 2024 at 10:00, Cy <cy@example.com>\nwrote:\n",
  ])("drops the addressing in %j", async (addressing) => {
    const text = await textOf("a.eml", mail(`See below.\n\n${addressing}\nFrom: May, we pick.\n-- \nAnn, 030 1234567`));
    expect(text).toBe("# Harvest\n\nSee below.\n\nFrom: May, we pick.");
  });

  test("reads the HTML part, and gives labels and forwarded subjects as margins", async () => {
    const body = "<b>From:</b> Cy &lt;cy@example.com&gt;<br><b>Subject:</b> Intern<p>Pears<p hidden>no";
    expect(await read("a.eml", mail(body, "Sensitivity: Company-Confidential\r\nContent-Type: text/html"))).toEqual({
      text: "# Harvest\n\nPears",
      margins: "Harvest\nCompany-Confidential\nSubject: Intern",
    });
  });
});

test("lines that were broken on purpose stay apart", async () => {
  expect(await textOf("a.txt", "Mon 9-12\nTue 14-18\n\nWe pick\npears.")).toBe(
    "Mon 9-12  \nTue 14-18\n\nWe pick\npears.",
  );
});

test("UTF-8 typed into RTF is read as such", async () => {
  expect(await textOf("a.rtf", String.raw`{\rtf1\ansicpg1252 Größe 5 да 👩 \'e4}`)).toBe("Größe 5 да 👩 ä");
});

test.each([
  "Pears.\n--\nAnn Lee\n12 Home Street\n",
  "Pears.\n--  \nAnn",
  "\x1b[32mPears.\x1b[0m\n\nSent from my iPhone",
  "-------- Пересылаемое сообщение --------\nОт: Иван <ivan@example.com>\nКому: Анна\nТема: Груши\n\nPears.",
  "05.10.2026, 10:00, Иван <ivan@example.com> пишет:\nPears.",
])("only the message is read from the mail %j", async (body) => {
  expect(await textOf("a.eml", mail(body))).toBe("# Harvest\n\nPears.");
});

test("a mail saved as text is read as a mail", async () => {
  const saved = "From:\tBob\nSent:\tMonday\nTo:\tAnn\nSubject:\tFW: [EXTERNAL] RE: Harvest\n\nPears.";
  expect(await textOf("a.txt", saved)).toBe("# Harvest\n\nPears.");
});
