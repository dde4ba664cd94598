import { deflateSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { pdf, put, read, textOf } from "./documents.js";

// In Courier a letter is 0.6 of the font size wide.
const COURIER = "/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding";
const readPages = (...pages) => textOf("a.pdf", pdf(pages, COURIER));
const lines = (texts, x = 50, y = 500) => texts.map((text, index) => put(text, x, y - 12 * index)).join("");
/** A row drawn cell by cell from the left. A cell is its text, or a list of its lines. */
const row = (y, cells, starts = [50, 200, 350, 450]) =>
  cells.map((cell, column) => (cell ? lines([cell].flat(), starts[column], y) : "")).join("");
const table = (header, ...rows) =>
  [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");

const FERRY = ["The ferry left the harbour at", "dawn and reached the island", "before the first bus."];
const LIBRARY = ["The library opens late so that", "pupils can finish their work", "in a warm and quiet room."];

describe("turned text", () => {
  const MATRICES = { 0: "1 0 0 1 0 0", 90: "0 1 -1 0 600 0", 180: "-1 0 0 -1 600 800", 270: "0 -1 1 0 0 800" };
  const angles = [0, 90, 180, 270];

  test.each(angles.flatMap((page) => angles.map((text) => [page, text])))(
    "keeps its lines apart on a page at %i degrees, written at %i",
    async (page, text) => {
      const bytes = pdf([`${MATRICES[text]} cm ${lines(FERRY)}`], COURIER, { page: `/Rotate ${page}` });
      expect(await textOf("a.pdf", bytes)).toBe(FERRY.join(" "));
    },
  );

  test("is a table of its own beside upright text", async () => {
    const turned = `q ${MATRICES[90]} cm ${row(500, ["Fruit", "kg"])}${row(488, ["Pears", "12"])} Q`;
    expect(await readPages(put("Yield 7", 50, 700) + turned)).toBe(
      `Yield 7\n\n${table(["Fruit", "kg"], ["Pears", "12"])}`,
    );
  });
});

test.each([
  ["under it", put("kilograms", 50, 480), "2.5 kilograms"],
  ["under it, starting with a figure", put("2024 total", 50, 480), "2.5 2024 total"],
  ["right beside it", put("kilograms", 122, 500), "2.5 kilograms"],
  [
    "beside it in two lines",
    lines(["kilograms in 2024", "for 3 people"], 122, 514),
    "2.5 kilograms in 2024 for 3 people",
  ],
  ["that is only an exponent", put("3", 122, 515, 24), "2.5³"],
])("a large figure with a caption %s", async (_, caption, expected) => {
  const text = await readPages(put("2.5", 50, 500, 40) + caption);
  expect(text.replace(/[#\s]+/g, " ").trim()).toBe(expected);
});

describe("a sign that is drawn after its line", () => {
  const withGap = (before, after) => `BT /F 10 Tf 50 500 Td [(${before}) -600 (${after})] TJ ET\n`;
  const late = withGap("It fell to ", "0.94 today") + put("-", 116, 500);

  test("goes before its figure", async () => {
    expect(await readPages(late)).toBe("It fell to -0.94 today");
  });

  test("goes into a gap as narrow as a space", async () => {
    const content = `BT /F 10 Tf 50 500 Td [(Days 10) -400 (12 only)] TJ ET BT /F 10 Tf 66 Tz 92 500 Td (-) Tj ET`;
    expect(await readPages(content)).toBe("Days 10-12 only");
  });

  test("takes its figure with it when it is covered", async () => {
    expect(await readPages(`${late} 115 497 7 12 re f`)).toBe("It fell to today");
  });
});

describe("columns drawn row by row", () => {
  const byRow = (left, right) => left.map((text, index) => row(500 - 12 * index, [text, right[index]], [50, 300]));

  test("are read one after the other, even if one is longer", async () => {
    const longer = [...FERRY, "Nobody was seasick."];
    const content = put("News", 50, 540) + byRow(longer, LIBRARY).join("") + put("The end", 50, 420);
    expect(await readPages(content)).toBe(`News\n\n${longer.join(" ")}\n\n${LIBRARY.join(" ")}\n\nThe end`);
  });

  test("stay a table if each cell stands for itself", async () => {
    const faults = ["What has gone wrong", "The ferry does not leave.", "The bus is late again."];
    const remedies = ["What you can do", "Wait for the next one.", "Walk along the beach."];
    const [header, ...rows] = faults.map((fault, index) => [fault, remedies[index]]);
    expect(await readPages(byRow(faults, remedies).join(""))).toBe(table(header, ...rows));
  });
});

describe("a table keeps its header", () => {
  const PEARS = ["Pears", "12", "15"];
  const PLUMS = ["Plums", "7", "9"];
  const body = row(480, PEARS) + row(460, PLUMS);

  test("with an empty corner", async () => {
    const header = ["", "2023", "2024"];
    expect(await readPages(row(500, header) + body)).toBe(table(header, PEARS, PLUMS));
  });

  test("with an empty corner, and headings beside their figures", async () => {
    const header = ["", "2023", "2024"];
    expect(await readPages(row(500, header, [50, 170, 320]) + body)).toBe(table(header, PEARS, PLUMS));
  });

  test("with wrapped headings", async () => {
    const header = row(512, ["Fruit", ["Weight in", "kilograms"], ["Price in", "euros"]]);
    expect(await readPages(header + body)).toBe(
      table(["Fruit", "Weight in kilograms", "Price in euros"], PEARS, PLUMS),
    );
  });

  test("with two levels", async () => {
    const header = row(520, ["Fruit", "Harvest in the last two years"]) + row(500, ["", "2023", "2024"]);
    expect(await readPages(header + body)).toBe(
      table(["Fruit", "Harvest in the last two years", ""], ["", "2023", "2024"], PEARS, PLUMS),
    );
  });

  test("above numbered rows", async () => {
    const rows = [
      ["No.", "Fruit", "kg"],
      ["1.", "Pears", "12"],
      ["2.", "Plums", "7"],
    ];
    expect(await readPages(rows.map((cells, index) => row(500 - 20 * index, cells)).join(""))).toBe(table(...rows));
  });

  test("above a subheading", async () => {
    const header = ["Fruit", "2023", "2024"];
    expect(await readPages(row(520, header) + row(500, ["Orchard"]) + body)).toBe(
      table(header, ["Orchard", "", ""], PEARS, PLUMS),
    );
  });

  test.each([
    ["top", 480],
    ["middle", 474],
    ["bottom", 468],
  ])("above a wrapped cell whose neighbours stand at the %s", async (_, y) => {
    const header = ["Fruit", "2023", "2024"];
    const wrapped = row(480, [["Pears from the", "old orchard"]]) + row(y, ["", "12", "15"]);
    expect(await readPages(row(500, header) + wrapped + row(448, PLUMS))).toBe(
      table(header, ["Pears from the old orchard", "12", "15"], PLUMS),
    );
  });

  test("once, where it recurs at the top of each page", async () => {
    const header = ["Fruit", "2023", "2024"];
    const page = (cells) => put("Acme", 50, 785) + row(735, header) + row(715, cells);
    expect(await read("a.pdf", pdf([page(PEARS), page(PLUMS)], COURIER))).toEqual({
      text: table(header, PEARS, PLUMS),
      margins: "Acme",
    });
  });

  test("where only a rule parts the cells", async () => {
    const content = `${row(500, ["Q1", "Q2"], [68, 85])}${row(488, ["1,200", "3,400"], [50, 85])} 82.5 484 m 82.5 512 l S`;
    expect(await readPages(content)).toBe(table(["Q1", "Q2"], ["1,200", "3,400"]));
  });
});

test("wide spaces in justified text make no table", async () => {
  const content =
    row(500, ["One is here.", "Two is here.", "And"], [50, 132, 214]) +
    row(488, ["so on to the last one.", "Yes."], [50, 208]);
  expect(await readPages(content)).not.toContain("|");
});

describe("a hyphen at a line's end", () => {
  test.each([
    ["a new time-", "table for all", "a new timetable for all"],
    ["quite rea-", "sonable, we think", "quite reasonable, we think"],
    ["die Gemein-", "de am Meer", "die Gemeinde am Meer"],
    ["a thous-", "and and a thousand", "a thousand and a thousand"],
    ["a well-", "known sailor", "a well-known sailor"],
    ["on days 10-", "12 only", "on days 10-12 only"],
    ["on days 10\x96", "12 only", "on days 10–12 only"],
    ["a 10-", "year plan", "a 10-year plan"],
    ["about twenty-", "one boats", "about twenty-one boats"],
    ["after COVID-", "19 ended", "after COVID-19 ended"],
    ["der Ein-", "und Ausgang", "der Ein- und Ausgang"],
    ["in Baden-", "Baden today", "in Baden-Baden today"],
    ["it is up-", "to-date now", "it is up-to-date now"],
    ["an e-", "mail came", "an e-mail came"],
    ["see example.com/old-", "pier today", "see example.com/old-pier today"],
    ["a salt-marsh and a salt-", "marsh", "a salt-marsh and a salt-marsh"],
  ])("in %s %s", async (above, below, expected) => {
    expect(await readPages(lines([above, below]))).toBe(expected);
  });

  test("stays in a document that shows no sign of breaking words", async () => {
    const texts = ["A low-lying, wind-swept and salt-", "marsh coast."];
    expect(await readPages(lines(texts))).toBe("A low-lying, wind-swept and salt-marsh coast.");
  });

  test("goes at the end of a page", async () => {
    expect(await readPages(put("a new time-", 50, 100), put("table for all", 50, 700))).toBe("a new timetable for all");
  });
});

describe("the foot of a page", () => {
  const marked = `${put("We took 120", 50, 500)}${put("1", 116, 504, 6)}${put("samples from the", 126, 500)}`;

  test("gives its footnotes to the end", async () => {
    const note = row(120, ["1", ["Of these, 4 were", "spilt."]], [50, 70]);
    expect(await readPages(marked + note, put("north pier.", 50, 700))).toBe(
      "We took 120¹ samples from the north pier.\n\n1 Of these, 4 were spilt.",
    );
  });

  test("keeps a numbered row in its table", async () => {
    const rows = row(120, ["Day", "Site"]) + row(100, ["1", "Pier"]);
    expect(await readPages(marked + rows)).toContain(table(["Day", "Site"], ["1", "Pier"]));
  });

  test("keeps a figure that a sentence wraps onto", async () => {
    expect(await readPages(lines(["The pier was built in", "1987"], 50, 80))).toBe("The pier was built in 1987");
  });
});

describe("other scripts", () => {
  /** A font whose codes from "a" on stand for `texts`. */
  function inFont(content, texts) {
    const hex = (text) => Buffer.from(text, "utf16le").swap16().toString("hex");
    const entries = texts.map((text, index) => `<${(97 + index).toString(16)}> <${hex(text)}>`).join(" ");
    const map = `begincmap 1 begincodespacerange <00> <FF> endcodespacerange ${texts.length} beginbfchar ${entries} endbfchar endcmap`;
    const objects = [`<</Length ${map.length}>>\nstream\n${map}\nendstream`];
    return textOf("a.pdf", pdf([content], `${COURIER}/ToUnicode 6 0 R`, { objects }));
  }
  const tagged = (hex, glyphs) => `/Span<</ActualText<FEFF${hex}>>>\nBDC (${glyphs}) Tj EMC`;
  const word = `BT /F 10 Tf 50 500 Td (a) Tj ${tagged("0927093F", "xy")} (b) Tj ET\n`;

  test("an Arabic ligature keeps the order of its letters", async () => {
    expect(await inFont(put("abc", 50, 500), ["م", "لا", "س"])).toBe("سلام");
  });

  test("a raised figure in a right-to-left line stays raised", async () => {
    const content = put("10", 50, 500) + put("6", 62, 504, 6) + put("aaa", 70, 500);
    expect(await inFont(content, ["א"])).toBe("אאא 10⁶");
  });

  test("a Hindi syllable is read from its tag", async () => {
    expect(await inFont(word, ["अ", "क"])).toBe("अधिक");
    expect(await inFont(deflateSync(word), ["अ", "क"])).toBe("अधिक");
  });

  test("a tag gives no text that is covered, and no other text than a syllable", async () => {
    expect(await inFont(`${word}${put("12", 50, 400)} 48 497 30 12 re f`, ["अ", "क"])).toBe("12");
    expect(await readPages(`BT /F 10 Tf 50 500 Td ${tagged("00390039", "12")} ET`)).toBe("12");
  });
});

test("a figure between two columns is put under neither heading", async () => {
  const content = row(500, ["Fruit", "2023", "2024"]) + row(480, ["Pears", "12"], [50, 320]);
  expect(await readPages(content)).not.toContain("|");
});

describe("boxes side by side keep each label with its own caption", () => {
  const BOXES = [
    ["14%", "Pear harvest"],
    ["320", "New trees"],
    ["12", "Pickers"],
    ["7", "Bins"],
  ];

  test.each([
    ["large figures close above", { size: 44, rise: 24, step: 140, drop: 0 }],
    ["large figures that nearly touch the caption before", { size: 44, rise: 24, step: 85, drop: 0 }],
    ["labels a little larger", { size: 12, rise: 30, step: 140, drop: 0 }],
    ["labels of the same size", { size: 10, rise: 30, step: 140, drop: 0 }],
    ["each box lower than the last", { size: 12, rise: 30, step: 140, drop: 8 }],
  ])("with %s", async (_, { size, rise, step, drop }) => {
    const boxes = BOXES.map(([label, caption], index) => {
      const [x, y] = [30 + step * index, 500 - drop * index];
      return put(label, x, y + rise, size) + put(caption, x, y);
    });
    const text = await readPages(boxes.join(""));
    expect(text.replace(/#+ /g, "").split("\n\n")).toEqual(BOXES.flat());
  });
});

describe("justified text", () => {
  /** Lines of 30 letters' width, each word drawn by itself. The last line is not stretched. */
  function justified(texts, x = 50, y = 500) {
    const drawn = texts.map((text, index) => {
      const words = text.split(" ");
      const space = index < texts.length - 1 ? (180 - 6 * words.join("").length) / (words.length - 1) : 6;
      const startOf = (at) => x + 6 * words.slice(0, at).join("").length + at * space;
      return words.map((word, at) => put(word, startOf(at), y - 12 * index)).join("");
    });
    return drawn.join("");
  }
  const LOOSE = ["Our neighbours kindly", "recommended a better time-", "table for the ferry and all of", "the buses."];
  const WHOLE = "Our neighbours kindly recommended a better timetable for the ferry and all of the buses.";

  test("is one paragraph in each column, however loose its lines are", async () => {
    expect(await readPages(justified(LOOSE) + justified(LOOSE, 300))).toBe(`${WHOLE}\n\n${WHOLE}`);
  });

  test("makes no table of two lines with two words each", async () => {
    const texts = [
      "Planting out the old hedges is",
      "notoriously unpredictable.",
      "Afterwards everybody",
      "acknowledged it.",
    ];
    expect(await readPages(justified(texts))).toBe(texts.join(" "));
  });

  test("is one item of a list", async () => {
    expect(await readPages(put("1.", 25, 500) + justified(LOOSE))).toBe(`1. ${WHOLE}`);
  });

  test("leaves an evenly spaced table of the same width as it is", async () => {
    const rows = [
      ["Orchards", "Harvests", "Earnings"],
      ["Northern", "1,200.50", "3,400.25"],
      ["Southern", "2,100.75", "4,300.00"],
    ];
    const cells = rows.map((texts, index) => row(452 - 12 * index, texts, [50, 116, 182]));
    expect(await readPages(justified(LOOSE) + cells.join(""))).toBe(`${WHOLE}\n\n${table(...rows)}`);
  });
});

test("headings that nearly touch are parted by the columns under them", async () => {
  const [header, pears] = [
    ["Fruit", "2024", "Change"],
    ["Pears", "950", "-25"],
  ];
  const plums = ["Plums", "", "+88"];
  const content =
    row(500, header, [50, 200, 230.5]) + row(480, pears, [50, 200, 248]) + row(460, plums, [50, 200, 248]);
  expect(await readPages(content)).toBe(table(header, pears, plums));
});

describe("a merged heading that is set to the right", () => {
  const STARTS = [50, 150, 220, 290, 360];
  const NORTH = ["North", "10", "20", "30", "40"];
  const SOUTH = ["South", "", "", "50", "60"];
  const YEARS = ["Field", "", "2023", "", "2024"];
  const MERGED = ["Field", "2023", "", "2024", ""];
  const rules = (columns, from, to) =>
    columns.map((column) => `${STARTS[column] - 8} ${from} m ${STARTS[column] - 8} ${to} l S\n`).join("");
  const under = (units) => [YEARS, units, NORTH, SOUTH].map((cells, index) => row(500 - 20 * index, cells, STARTS));
  const UNITS = ["Side", "kg", "EUR", "tons", "USD"];
  const bodyRules = rules([0, 1, 2, 3, 4], 434, 494);

  test("goes into the first column between its rules", async () => {
    const content = under(UNITS).join("") + bodyRules + rules([0, 1, 3], 494, 514);
    expect(await readPages(content)).toBe(table(MERGED, UNITS, NORTH, SOUTH));
  });

  test("goes into the first column of the headings that repeat under it", async () => {
    const units = ["Side", "kg", "EUR", "kg", "EUR"];
    expect(await readPages(under(units).join(""))).toBe(table(MERGED, units, NORTH, SOUTH));
  });

  test("stays in its row between two cells that are merged downwards", async () => {
    const starts = [...STARTS, 430];
    const units = ["", "kg", "EUR", "kg", "EUR", ""];
    const body = [
      [...NORTH, "70"],
      ["South", "1", "2", "3", "4", "5"],
    ];
    const header = put("Field", 50, 490) + row(500, YEARS.with(0, ""), starts) + put("Total", 430, 490);
    const rest = [units, ...body].map((cells, index) => row(480 - 20 * index, cells, starts));
    expect(await readPages(header + rest.join(""))).toBe(table([...MERGED, "Total"], units, ...body));
  });

  test.each([
    ["every column has its rule", [0, 1, 2, 3, 4]],
    ["no rule parts the headings", [0, 1]],
  ])("is not taken for merged where %s", async (_, columns) => {
    const content = under(UNITS).join("") + bodyRules + rules(columns, 494, 514);
    expect(await readPages(content)).toBe(table(YEARS, UNITS, NORTH, SOUTH));
  });
});

test("a large figure with a caption at the page's edge is no page number", async () => {
  const content = put("950", 50, 750, 30) + put("Pears", 50, 732) + put("Trees", 50, 70) + put("320", 50, 40, 30);
  expect(await readPages(content)).toBe("# 950\n\nPears\n\nTrees\n\n# 320");
});

test("a header's lower level may have more cells than its upper one, and fewer than the rows", async () => {
  const starts = [50, 120, 180, 240, 300, 360, 420, 480];
  const units = ["", "kg", "EUR", "bins", "kg", "EUR", "bins", ""];
  const body = ["North", "South"].map((field) => [field, ..."1234567"]);
  const drawn = [["Field", "", "2023", "", "", "2024", "", "Total"], units, ...body];
  expect(await readPages(drawn.map((cells, index) => row(500 - 20 * index, cells, starts)).join(""))).toBe(
    table(["Field", "2023", "", "", "2024", "", "", "Total"], units, ...body),
  );
});

test("columns that begin with the same line at the page's edge keep it", async () => {
  const column = (x, fruit) => put("Sold out.", x, 760) + put(`We had no more ${fruit}.`, x, 720);
  expect((await readPages(column(50, "pears") + column(320, "plums"))).match(/Sold out/g)).toHaveLength(2);
});
