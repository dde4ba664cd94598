import { createHash } from "node:crypto";

/** Half of the sources, by hash. The rules were developed on the other half. */
export const isHeldOut = ({ source }) => createHash("sha256").update(source).digest()[0] % 2 === 1;

const FIGURE = /\d+(?:[.,]\d+)*/g;
const value = (figure) => Number(figure.replaceAll(",", ""));
const like = (figure, number) => number.toFixed(figure.split(".")[1]?.length ?? 0);

/** Each gives candidates for a figure's new value, best first. */
export const CHANGES = {
  "next value": (figure) => [1, 2, 3, 4, 5, 6, 7, 8, 9].map((step) => like(figure, value(figure) + step)),
  "last digit": (figure) => [..."7394682"].map((digit) => figure.slice(0, -1) + digit),
  "first digit": (figure) => [..."7394682"].map((digit) => digit + figure.slice(1)),
  doubled: (figure) => [2, 3].map((factor) => like(figure, value(figure) * factor)),
  "ten times": (figure) => [10, 100].map((factor) => like(figure, value(figure) * factor)),
};

const WORDS = "zero one|first two|second three|third four five|fifth six seven eight nine|ninth ten eleven twelve";

/** The values of a source's digits, of its small number words, and of its afternoon times on a twelve-hour clock. */
export const valuesIn = (source) =>
  new Set([
    ...[...(source.match(FIGURE) ?? []), ...(source.match(/\d+/g) ?? [])].map(value),
    ...WORDS.split(" ").flatMap((word, n) => (new RegExp(`\\b(${word})(th|h)?\\b`, "i").test(source) ? n : [])),
    ...(source.match(/\b(1[3-9]|2[0-3])(?=:\d)/g) ?? []).map((hour) => hour - 12),
  ]);

/**
 * The row once for each of its figures, with that figure changed to a value that the source lacks.
 * It uses none of the check's own code. List markers are not figures.
 */
export function withChangedFigures(row, change, inSource = valuesIn(row.source)) {
  return [...row.text.matchAll(FIGURE)].flatMap(({ 0: figure, index }) => {
    const [before, after] = [row.text.slice(0, index), row.text.slice(index + figure.length)];
    if (/(^|\n)\s*(step )?$/i.test(before) && /^[.):](\s|$)/.test(after)) return [];
    const changed = change(figure).find((each) => value(each) !== value(figure) && !inSource.has(value(each)));
    return changed && !Number.isNaN(value(changed)) ? [{ ...row, text: before + changed + after }] : [];
  });
}
