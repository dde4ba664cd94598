import { withoutCode } from "../../../content/comments.js";

const ROW_WITH_CODE = /^ {0,3}\|.*`.*/gm;

/** Jekyll reads `a || b` in a table's row as code. CommonMark would end the cell there, and drop the cells left over. */
export function withPipesInCodeEscaped(markdown: string): string {
  if (!markdown.includes("`") || markdown.search(ROW_WITH_CODE) < 0) return markdown;
  const outsideCode = withoutCode(markdown);
  return markdown.replace(ROW_WITH_CODE, (row: string, start: number) => {
    const isInCode = (offset: number) => outsideCode[start + offset] !== "|";
    const isInCodeBlock = isInCode(row.indexOf("|"));
    return isInCodeBlock ? row : row.replace(/(?<!\\)\|/g, (pipe, offset: number) => (isInCode(offset) ? "\\|" : pipe));
  });
}
