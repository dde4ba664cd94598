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

/**
 * The row once for each of its figures, with that figure changed to a value that no digits in the source have.
 * It uses none of the check's own code. List markers are not figures.
 */
export function withChangedFigures(row, change) {
  const inSource = new Set([...(row.source.match(FIGURE) ?? []), ...(row.source.match(/\d+/g) ?? [])].map(value));
  return [...row.text.matchAll(FIGURE)].flatMap(({ 0: figure, index }) => {
    const [before, after] = [row.text.slice(0, index), row.text.slice(index + figure.length)];
    if (/(^|\n)\s*(step )?$/i.test(before) && /^[.):](\s|$)/.test(after)) return [];
    const changed = change(figure).find((each) => value(each) !== value(figure) && !inSource.has(value(each)));
    return changed && !Number.isNaN(value(changed)) ? [{ ...row, text: before + changed + after, at: index }] : [];
  });
}
