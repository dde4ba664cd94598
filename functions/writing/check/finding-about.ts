import type { Item } from "../../content/article-parts.js";
import type { Finding } from "../contract.js";

/** A cell's text alone, such as "12", would not tell the writer or the owner which cell is meant. */
export function findingAbout({ id, sentence, cell }: Item, problem: string): Finding {
  const place = cell && [cell.row, cell.column].filter(Boolean).join(", ");
  return { item: id, sentence: place ? `${place}: ${sentence.text}` : sentence.text, problem };
}
