import { expect, test } from "vitest";
import { pdf, put, textOf } from "./documents.js";

const page = (content, annotation = "") =>
  pdf([content], "/Subtype/Type1/BaseFont/Courier", {
    page: `/Annots[${annotation}]`,
    resources:
      "/ExtGState<</Faint<</CA .2>>>>/Shading<</S<</ShadingType 2/ColorSpace/DeviceGray/Coords[0 0 600 0]/Function<</FunctionType 2/Domain[0 1]/N 1>>>>>>",
  });
// In Courier at 10 points a letter is 6 wide, so the name stands from 68 to 92, on a baseline at 500.
const line = put("To Anna now", 50, 500);

test.each([
  ["a pen", `${line} .5 w 68 503 m 92 503 l S`],
  ["a thin box", `${line} 68 502.5 24 .6 re f`],
  ["a line drawn before the text", `68 502.5 24 .6 re f ${line}`],
  ["a red line", `${line} 1 0 0 RG 68 503 m 92 503 l S`],
  ["two lines", `${line} .3 w 68 502 m 92 502 l 68 504 m 92 504 l S`],
  ["a line for each letter", line + [68, 74, 80, 86].map((x) => `${x} 503 m ${x + 6} 503 l S `).join("")],
  ["an unsteady hand", `${line} 66 502 m 75 503.5 l 84 502.5 l 94 504 l S`],
  ["a line in larger type", `3 0 0 3 -100 -1000 cm ${line} 68 502.5 24 .8 re f`],
  ["an annotation", line, "<</Subtype/StrikeOut/Rect[68 497 92 509]/QuadPoints[68 509 92 509 68 497 92 497]>>"],
  ["an ink annotation", line, "<</Subtype/Ink/Rect[60 495 99 510]/C[1 0 0]/InkList[[67 503 80 503.4 93 503]]>>"],
])("text struck out by %s is left out", async (_, content, annotation = "") => {
  expect(await textOf("a.pdf", page(content, annotation))).toBe("To now");
});

test.each([
  ["an underline", `${line} 68 498.5 24 .6 re f`],
  ["a line above", `${line} 68 508 24 .6 re f`],
  ["a table's rules", `${line} 48 497 70 13 re 66 497 m 66 510 l S`],
  ["the edge of a frame", `${line} 66 503 28 40 re S`],
  ["a chart's grid line", `${line} 20 503 m 500 503 l S`],
  ["a steep line", `${line} 70 490 m 90 516 l S`],
  ["a faint line", `${line} /Faint gs 68 503 m 92 503 l S`],
  ["a line of another colour behind it", `.8 G 68 503 m 92 503 l S ${line}`],
  ["a connector behind its label", `45 503 m 120 503 l S 1 g 48 497 70 12 re f 0 g ${line}`],
  ["a line that is cropped away", `${line} 0 0 9 9 re W n 68 503 m 92 503 l S`],
  [
    "an underline annotation",
    line,
    "<</Subtype/Underline/Rect[68 497 92 509]/QuadPoints[68 509 92 509 68 497 92 497]>>",
  ],
])("text with %s is kept", async (_, content, annotation = "") => {
  expect(await textOf("a.pdf", page(content, annotation))).toMatch(/^To\sAnna now$/);
});

test.each([
  ["in one piece", put("To 1200,50 now", 50, 500)],
  ["with spaces in it", put("To 1 200 000 now", 50, 500)],
  ["with a sign", put("To -5 now", 50, 500)],
  ["in two sizes", put("To 1", 50, 500) + put("200", 74, 500, 11) + put("now", 100, 500)],
])("a partly struck figure %s goes whole", async (_, content) => {
  expect(await textOf("a.pdf", page(`${content} 68 503 m 74 503 l S`))).toMatch(/^To\s+now$/);
});

test("the figure in the next cell stays", async () => {
  const content = `${put("120", 50, 500)}${put("150", 120, 500)} 50 503 m 68 503 l S`;
  expect(await textOf("a.pdf", page(content))).toBe("150");
});

test("a gradient hides the text under it, but not the text on it", async () => {
  const gradient = "q 67 497 26 12 re W n /S sh Q ";
  expect(await textOf("a.pdf", page(line + gradient))).toBe("To now");
  expect(await textOf("a.pdf", page(gradient + line))).toBe("To Anna now");
});
