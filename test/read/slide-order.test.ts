import { expect, test } from "vitest";
import { relations, textOf, zip } from "./documents.js";
import { emu, place, solid } from "./drawings.js";

const BOLD = 'b="1"';
const LARGE = 'sz="3200"';

const body = (text, look = "") => `<p:txBody><a:p><a:r><a:rPr ${look}/><a:t>${text}</a:t></a:r></a:p></p:txBody>`;
const box = (text, [x, y, width = 200, height = 40], look = "") =>
  `<p:sp><p:spPr>${place([x, y, width, height])}</p:spPr>${body(text, look)}</p:sp>`;
const placeholder = (index, inner) =>
  `<p:sp><p:nvSpPr><p:nvPr><p:ph idx="${index}"/></p:nvPr></p:nvSpPr>${inner}</p:sp>`;
const group = (...shapes) => `<p:grpSp>${shapes.join("")}</p:grpSp>`;

const deck = (shapes, layout) =>
  zip({
    "_rels/.rels": relations([["a", "officeDocument", "show.xml"]]),
    "show.xml": '<p:presentation><p:sldIdLst><p:sldId r:id="s"/></p:sldIdLst></p:presentation>',
    "_rels/show.xml.rels": relations([["s", "slide", "slide.xml"]]),
    "slide.xml": `<p:sld><p:cSld>${shapes.join("")}</p:cSld></p:sld>`,
    "_rels/slide.xml.rels": relations([["l", "slideLayout", "layout.xml"]]),
    "layout.xml": `<p:sldLayout>${layout}</p:sldLayout>`,
  });
const read = async (shapes, layout = "") => (await textOf("a.pptx", deck(shapes, layout))).split(/\n+/);
const textsIn = (shapes) => [...shapes.join("").matchAll(/<a:t>(.*?)</g)].map(([, text]) => text);

const EVENTS = ["Bought the land", "Planted the pears", "Lost the plums", "Opened the shop"];
const YEARS = ["2021", "2022", "2023", "2024"];
/** Each label and its caption, at the places that the two functions give for their number. */
const timeline = (labelAt, captionAt, { labels = YEARS, captions = EVENTS, look = BOLD } = {}) =>
  labels.flatMap((label, n) => [box(label, labelAt(n), look), box(captions[n], captionAt(n))]);
const inRow = (n) => [170 * n, 200, 150, 30];
const aboveOrBelow = (n) => [170 * n, n % 2 ? 240 : 120, 150, 50];
const inColumn = (n) => [300, 100 + 80 * n, 80, 30];
const leftOrRight = (n) => [n % 2 ? 400 : 80, 100 + 80 * n, 200, 60];

/** Each is given in the order in which it should be read. */
const SLIDES = {
  "labels above their items": [
    box("Open in winter:", [0, 0]),
    box("The north pier", [0, 40]),
    box("Closed in winter:", [0, 120]),
    box("The south pier", [0, 160]),
  ],
  "columns under bold labels": [
    box("Open", [0, 0], BOLD),
    box("North", [0, 50]),
    box("East", [0, 130]),
    box("Closed", [210, 0], BOLD),
    box("South", [210, 50]),
    box("West", [210, 130]),
  ],
  "columns of unequal length, between an opening and a remark at the foot": [
    box("The piers in winter", [0, 0, 500]),
    box("Open:", [0, 50]),
    box("North", [0, 90]),
    box("Closed:", [300, 50]),
    box("South", [300, 90]),
    box("West", [300, 130]),
    box("From the harbour office", [0, 400], 'sz="1000"'),
  ],
  "plain columns with a wide gutter": [
    box("Open", [0, 0]),
    box("North", [0, 40]),
    box("Closed", [300, 0]),
    box("South", [300, 40]),
  ],
  "plain labels above longer texts": [
    box("Open", [0, 0]),
    box("The north pier and its shop", [0, 60]),
    box("Closed", [205, 0]),
    box("The south pier and the ramp", [205, 60]),
  ],
  "labels beside their values": [
    box("Open:", [0, 0]),
    box("North", [300, 3]),
    box("Closed:", [0, 40]),
    box("South", [300, 38]),
  ],
  "labels and figures beside a tall box": [
    box("Adults", [0, 0]),
    box("12", [200, 0]),
    box("Children", [0, 40]),
    box("4.50", [200, 40]),
    box("Fares rise in May", [450, 0, 200, 300]),
  ],
  "a table made of boxes": [
    box("Ticket", [0, 0], BOLD),
    box("Fare", [250, 0], BOLD),
    box("Adults", [0, 40]),
    box("$12", [250, 40]),
    box("Children", [0, 80]),
    box("$4.50", [250, 80]),
  ],
  "a grid of figures above their captions": ["ferries", "piers", "crews", "routes", "shops", "buses"].flatMap(
    (caption, index) => {
      const [x, y] = [210 * (index % 3), 120 * Math.floor(index / 3)];
      return [box(`${index + 11}`, [x, y, 200, 60], LARGE), box(caption, [x, y + 60, 200, 60])];
    },
  ),
  "labels that each stand over two columns": [
    box("Summer", [0, 0, 300], BOLD),
    box("Adults", [0, 40, 150]),
    box("12", [150, 40, 150]),
    box("Children", [0, 80, 150]),
    box("6", [150, 80, 150]),
    box("Winter", [350, 0, 300], BOLD),
    box("Adults", [350, 40, 150]),
    box("10", [500, 40, 150]),
    box("Children", [350, 80, 150]),
    box("5", [500, 80, 150]),
  ],
  "frames that are far larger than their text": [
    box("Open:", [0, 0, 500, 200]),
    box("North", [0, 40, 500, 200]),
    box("Closed:", [300, 0, 300, 200]),
    box("South", [300, 40, 300, 200]),
  ],
  "columns in Hebrew, from the right": [
    box("פתוח:", [300, 0]),
    box("צפון", [300, 40]),
    box("סגור:", [0, 0]),
    box("דרום", [0, 40]),
  ],
  "labels in Arabic, to the right of their values": [
    box("الكبار", [300, 0]),
    box("12", [0, 0]),
    box("الأطفال", [300, 40]),
    box("6", [0, 40]),
  ],
  "groups of a label and its text, set in different ways": [
    group(box("Open", [0, 0], BOLD), box("North", [0, 40])),
    group(box("Closed", [250, 0, 100], BOLD), box("South", [350, 0, 100]), box("West", [350, 40, 100])),
  ],
  "captions above and below a row of years": timeline(inRow, aboveOrBelow),
  "captions below and above three years": timeline(inRow, (n) => [170 * n, n % 2 ? 120 : 240, 150, 50], {
    labels: YEARS.slice(0, 3),
  }),
  "captions above and below plain labels": timeline(inRow, aboveOrBelow, {
    labels: ["May", "June", "2024", "Today"],
    look: "",
  }),
  "captions above and below big figures": timeline(inRow, aboveOrBelow, {
    labels: ["-14%", "320", "12", "$4.5m"],
    captions: ["pears", "new trees", "pickers", "sales"],
    look: LARGE,
  }),
  "captions that are all above their years": timeline(inRow, (n) => [170 * n, 120, 150, 50]),
  "centred captions that reach over the next year": timeline(
    (n) => [80 + 120 * n, 200, 70, 30],
    (n) => [120 * n, n % 2 ? 240 : 140, 230, 50],
  ),
  "captions that start at their year and reach over the next": timeline(
    (n) => [120 * n, 200, 70, 30],
    (n) => [120 * n, n % 2 ? 240 : 140, 220, 50],
  ),
  "years on both sides of an axis, with their captions further out": timeline(
    (n) => [170 * n, n % 2 ? 220 : 170, 150, 30],
    (n) => [170 * n, n % 2 ? 255 : 115, 150, 50],
  ),
  "years and captions that swap sides of an axis": timeline(
    (n) => [170 * n, n % 2 ? 220 : 160, 150, 40],
    (n) => [170 * n, n % 2 ? 160 : 220, 150, 40],
  ),
  "captions left and right of a column of years": timeline(inColumn, leftOrRight),
  "captions that are all left of their years": timeline(inColumn, (n) => [80, 100 + 80 * n, 200, 60]),
  "a timeline in Hebrew, from the right": timeline(
    (n) => inRow(3 - n),
    (n) => aboveOrBelow(3 - n),
    { captions: ["קנינו אדמה", "נטענו אגסים", "איבדנו שזיפים", "פתחנו חנות"] },
  ),
  "a timeline between a heading and a remark": [
    box("Our farm", [0, 0, 660, 30], BOLD),
    box("Four long years", [170, 40, 150, 30]),
    ...timeline(inRow, aboveOrBelow),
    box("From the diary", [0, 400, 150, 30], 'sz="1000"'),
  ],
  "a column of years below a heading in the same style": [
    box("Our farm", [0, 0, 660, 30], BOLD),
    box("Four long years", [0, 40, 660, 30]),
    ...timeline(inColumn, leftOrRight),
  ],
  "years on both sides of an upright axis": timeline(
    (n) => [n % 2 ? 350 : 250, 100 + 80 * n, 80, 30],
    (n) => [n % 2 ? 440 : 40, 100 + 80 * n, 200, 60],
  ),
  "two figures, one below and one above its caption": timeline(inRow, aboveOrBelow, {
    labels: ["320", "12"],
    look: LARGE,
  }),
  "captions at uneven distances from their years": timeline(inRow, (n) => [170 * n, [20, 240, 140, 330][n], 150, 50]),
  "a timeline with a remark close to a year": [
    ...timeline(inRow, aboveOrBelow),
    box("From the diary", [0, 295, 150, 30], 'sz="1000"'),
  ],
  "frames of years and captions that overlap": timeline(
    (n) => [170 * n, 200, 150, 60],
    (n) => [170 * n, n % 2 ? 235 : 150, 150, 90],
  ),
  "a timeline whose captions have headings": YEARS.flatMap((year, n) => [
    box(year, inRow(n), LARGE),
    box(`Step ${"ABCD"[n]}`, [170 * n, n % 2 ? 240 : 110, 150, 30], BOLD),
    box(EVENTS[n], [170 * n, n % 2 ? 270 : 140, 150, 50]),
  ]),
  "a year with two captions and a year with none": [
    ...timeline(inRow, aboveOrBelow).toSpliced(2, 0, box("Dug the well", [0, 240, 150, 50])),
    box("2025", inRow(4), BOLD),
  ],
  "one timeline below another": [
    ...timeline(inRow, (n) => [170 * n, n % 2 ? 235 : 145, 150, 50]),
    ...timeline(
      (n) => [170 * n, 400, 150, 30],
      (n) => [170 * n, n % 2 ? 435 : 345, 150, 50],
      { labels: ["2025", "2026", "2027", "2028"], captions: EVENTS.map((event) => `${event} again`) },
    ),
  ],
  "captions that name the big figures below them": ["Ferries", "Piers", "Crews"].flatMap((caption, n) => [
    box(caption, [210 * n, 0]),
    box(`${n + 11}`, [210 * n, 40], LARGE),
  ]),
  "a table with years in its last column": YEARS.flatMap((year, n) => [
    box(`Field ${"ABCD"[n]}`, [0, 40 * n]),
    box(EVENTS[n], [250, 40 * n]),
    box(year, [500, 40 * n], BOLD),
  ]),
  "cards of which the last has no text": [
    box("Keep", [0, 0], BOLD),
    box("The north pier", [0, 40]),
    box("Drop", [250, 0], BOLD),
    box("The south pier", [250, 40]),
    box("Try", [0, 80], BOLD),
    box("A night ferry", [0, 120]),
    box("Ask", [250, 80], BOLD),
  ],
};

test.each(Object.entries(SLIDES))("a slide with %s is read by position, however it is stored", async (_, shapes) => {
  const oddThenEven = [1, 0].flatMap((rest) => shapes.filter((_, index) => index % 2 === rest));
  for (const stored of [shapes, shapes.toReversed(), oddThenEven]) expect(await read(stored)).toEqual(textsIn(shapes));
});

test("a group of all the labels does not part them from their items", async () => {
  const labels = group(box("Open:", [0, 0]), box("Closed:", [300, 0]));
  const items = group(box("North", [0, 40]), box("South", [300, 40]));
  expect(await read([labels, items])).toEqual(["Open:", "North", "Closed:", "South"]);
});

test("a year that is grouped with the caption above it still comes first", async () => {
  const shapes = timeline(inRow, aboveOrBelow);
  const groups = YEARS.map((_, n) => group(shapes[2 * n + 1], shapes[2 * n]));
  for (const stored of [groups, groups.toReversed(), [group(...groups)]]) {
    expect(await read(stored)).toEqual(textsIn(shapes));
  }
});

test("a shape stands where its group puts it", async () => {
  const space = `<a:chOff x="0" y="0"/><a:chExt cx="${emu(200)}" cy="${emu(40)}"/>`;
  const moved = group(`<p:grpSpPr>${place([0, 200, 200, 40], space)}</p:grpSpPr>`, box("Below", [0, 0]));
  expect(await read([moved, box("Above", [0, 100])])).toEqual(["Above", "Below"]);
});

test("a placeholder has the place and the look that its layout gives it", async () => {
  const asLabel = `<p:txBody><a:lstStyle><a:lvl1pPr><a:buNone/><a:defRPr ${BOLD}/></a:lvl1pPr></a:lstStyle></p:txBody>`;
  const at = (x, y) => `<p:spPr>${place([x, y, 200, 40])}</p:spPr>`;
  const layout = [at(0, 0) + asLabel, at(205, 0) + asLabel, at(0, 60), at(205, 60)];
  const shapes = ["Open", "Closed", "North", "South"].map((text, index) => placeholder(index + 1, body(text)));
  const lines = await read(shapes, layout.map((inner, index) => placeholder(index + 1, inner)).join(""));
  expect(lines).toEqual(["Open", "- North", "Closed", "- South"]);
});

test("a backdrop without text does not hold the columns together", async () => {
  const backdrop = `<p:sp><p:spPr>${place([0, 0, 600, 400])}${solid("EEEEEE")}</p:spPr></p:sp>`;
  const shapes = SLIDES["columns under bold labels"];
  expect(await read([backdrop, ...shapes.toReversed()])).toEqual(textsIn(shapes));
});

test("where nothing shows which way a grid runs, the stored order decides", async () => {
  const cell = (column, row) => box(`${"AB"[column]}${"xyz"[row]}`, [200 * column, 40 * row]);
  const byRows = [0, 1, 2].flatMap((row) => [cell(0, row), cell(1, row)]);
  const byColumns = [0, 1].flatMap((column) => [0, 1, 2].map((row) => cell(column, row)));
  expect(await read(byRows)).toEqual(textsIn(byRows));
  expect(await read(byColumns)).toEqual(textsIn(byColumns));
});
