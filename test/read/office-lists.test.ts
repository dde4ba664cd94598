import { describe, expect, test } from "vitest";
import { doc, docx, odt, office, p, run, textOf } from "./documents.js";

/** The same three levels in each format, and the depths of the items. */
const DEPTHS = [0, 1, 2, 2, 0, 1];
const CLAUSES = "1. x\n   - 1.1 x\n     - (a) x\n     - (b) x\n2. x\n   - 2.1 x";

describe("a .docx", () => {
  const level = (depth, format, pattern, more = "") =>
    `<w:lvl w:ilvl="${depth}"><w:start w:val="1"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${pattern}"/>${more}</w:lvl>`;
  const item = (depth, format = "") =>
    p(run("x"), `<w:numPr><w:ilvl w:val="${depth}"/><w:numId w:val="1"/></w:numPr>${format}`);
  const read = (body, levels, overrides = "", others = "") =>
    textOf(
      "a.docx",
      docx(body, {
        numbering: `<w:numbering><w:abstractNum w:abstractNumId="0">${levels}</w:abstractNum>${others}<w:num w:numId="1"><w:abstractNumId w:val="0"/>${overrides}</w:num></w:numbering>`,
      }),
    );
  const items = (...depths) => depths.map((depth) => item(depth)).join("");
  const levels = level(0, "decimal", "%1.") + level(1, "decimal", "%1.%2") + level(2, "lowerLetter", "(%3)");

  test("shows letters and the numbers of outer levels", async () => {
    expect(await read(items(...DEPTHS), levels)).toBe(CLAUSES);
  });

  test("counts its numbered headings", async () => {
    const heading = item(0, '<w:outlineLvl w:val="0"/>');
    expect(await read(heading + heading + item(1), levels)).toBe("# x\n\n# x\n\n- 2.1 x");
  });

  test("may show Roman numerals as digits further in, and count on across outer items", async () => {
    const inner = level(1, "decimalZero", "%1.%2", '<w:isLgl/><w:lvlRestart w:val="0"/>');
    const text = await read(items(0, 1, 0, 1), level(0, "upperRoman", "Article %1") + inner);
    expect(text).toBe("- Article I x\n  - 1.01 x\n- Article II x\n  - 2.02 x");
  });

  test("starts from 0 where a level names no start", async () => {
    expect(await read(items(0, 0), '<w:lvl w:ilvl="0"><w:numFmt w:val="decimal"/></w:lvl>')).toBe("0. x\n1. x");
  });

  test("takes its levels from a list style", async () => {
    const ofStyle = `<w:abstractNum w:abstractNumId="1"><w:styleLink w:val="Clauses"/>${levels}</w:abstractNum>`;
    expect(await read(items(...DEPTHS), '<w:numStyleLink w:val="Clauses"/>', "", ofStyle)).toBe(CLAUSES);
  });

  test("keeps an override that an empty one follows", async () => {
    const overrides = `<w:lvlOverride w:ilvl="0">${level(0, "bullet", "•")}</w:lvlOverride><w:lvlOverride w:ilvl="0"/>`;
    expect(await read(items(0), levels, overrides)).toBe("- x");
  });

  test("keeps the numbers of a list in a table's cell", async () => {
    const row = `<w:tr><w:tc>${p(run("Steps"))}</w:tc><w:tc>${items(0, 0)}</w:tc></w:tr>`;
    expect(await read(`<w:tbl>${row}</w:tbl>`, levels)).toContain("| Steps | 1. x; 2. x |");
  });
});

describe("a .doc", () => {
  const FORMAT = { digits: 0, upperRoman: 1, lowerLetter: 4 };
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  function level(format, pattern, start = 1) {
    const fixed = Buffer.concat([words(start, format), Buffer.alloc(20)]);
    return Buffer.concat([fixed, Buffer.from([pattern.length, 0]), Buffer.from(pattern, "utf16le")]);
  }
  const item = (list, depth = 0) => ["x\r", "", `0b460${list}000a260${depth}`];

  /** All lists share one definition. Each has at most one override. */
  function read(items, overrides = [undefined]) {
    const outer = [level(FORMAT.digits, "\0."), level(FORMAT.digits, "\0.\x01"), level(FORMAT.lowerLetter, "(\x02)")];
    const levels = [...outer, ...Array(6).fill(level(FORMAT.digits, ""))];
    const definitions = Buffer.concat([Buffer.from([1, 0]), words(7), Buffer.alloc(24), ...levels]);
    const lists = Buffer.concat([
      words(overrides.length),
      ...overrides.map((override) => words(7, 0, 0, override ? 1 : 0)),
      ...overrides.flatMap((override) => [words(0), override ?? Buffer.alloc(0)]),
    ]);
    const structures = [
      [0x2e2, definitions],
      [0x2ea, lists],
    ];
    return textOf("a.doc", doc(items, 0, structures));
  }

  test("shows letters and the numbers of outer levels", async () => {
    expect(await read(DEPTHS.map((depth) => item(1, depth)))).toBe(CLAUSES);
  });

  test("starts a list again where it is told to, with a number or with a whole level", async () => {
    const fromFourInRoman = Buffer.concat([words(0, 0x30), level(FORMAT.upperRoman, "\0.", 4)]);
    const fromSeven = words(7, 0x10);
    const items = [item(1), item(1), item(2), item(2), item(3), item(3)];
    const text = await read(items, [undefined, fromFourInRoman, fromSeven]);
    expect(text).toBe("1. x\n2. x\n- IV. x\n- V. x\n\n7. x\n8. x");
  });
});

describe("an .odt", () => {
  const level = (number, attributes) => `<text:list-level-style-number text:level="${number}" ${attributes}/>`;
  const style = `<text:list-style style:name="L">${[
    level(1, 'style:num-format="1" style:num-suffix="."'),
    level(2, 'style:num-format="1" text:display-levels="2"'),
    level(3, 'style:num-format="a" style:num-prefix="(" style:num-suffix=")"'),
  ].join("")}</text:list-style>`;
  const X = "<text:p>x</text:p>";
  const item = (content = X, attributes = "") => `<text:list-item ${attributes}>${content}</text:list-item>`;
  const list = (items, attributes = "") => `<text:list text:style-name="L" ${attributes}>${items}</text:list>`;
  const read = (body) => textOf("a.odt", odt(body, style));

  test("shows letters and the numbers of outer levels", async () => {
    const first = item(X + list(item(X + list(item() + item()))));
    expect(await read(list(first + item(X + list(item()))))).toBe(CLAUSES);
  });

  test("goes on from the list that it names, and not from the latest", async () => {
    const lists = [list(item() + item(), 'xml:id="a"'), list(item()), list(item(), 'text:continue-list="a"')];
    expect(await read(lists.join(X))).toMatch(/\n3\. x$/);
  });

  test("goes on at an inner level after a paragraph", async () => {
    const resumed = list(item(list(item())), 'text:continue-numbering="true"');
    expect(await read(list(item(X + list(item()))) + X + resumed)).toMatch(/\n- 1\.2 x$/);
  });

  test("may start from 0", async () => {
    expect(await read(list(item(X, 'text:start-value="0"') + item()))).toBe("0. x\n1. x");
  });

  test("numbers an item that starts on a new page", async () => {
    expect(await read(list(item() + item(`<text:soft-page-break/>${X}`)))).toBe("1. x\n2. x");
  });
});

describe("a .pptx", () => {
  const numbered = (scheme, start = 1) => `<a:buAutoNum type="${scheme}" startAt="${start}"/>`;
  const line = (bullet = "", look = "") => `<a:p><a:pPr>${bullet}</a:pPr><a:r><a:rPr ${look}/><a:t>x</a:t></a:r></a:p>`;
  const read = (body) =>
    textOf(
      "a.pptx",
      office('<p:presentation><p:sldIdLst><p:sldId r:id="slide"/></p:sldIdLst></p:presentation>', {
        slide: `<p:sld><p:sp><p:txBody>${body}</p:txBody></p:sp></p:sld>`,
      }),
    );

  test("starts again where the kind of number or the start changes", async () => {
    const bullets = [numbered("arabicPeriod"), numbered("arabicPeriod", 7), numbered("alphaLcParenBoth")];
    const text = await read(bullets.map((bullet) => line(bullet).repeat(2)).join(""));
    expect(text).toBe("1. x\n2. x\n\n7) x\n8) x\n- (a) x\n- (b) x");
  });

  test("takes numbers from a style", async () => {
    const style = `<a:lstStyle><a:lvl1pPr>${numbered("arabicPeriod")}</a:lvl1pPr></a:lstStyle>`;
    expect(await read(style + line() + line())).toBe("1. x\n2. x");
  });

  test("counts an item that is struck out", async () => {
    const bullet = numbered("arabicPeriod");
    expect(await read(line(bullet, 'strike="sngStrike"') + line(bullet))).toBe("2. x");
  });
});
