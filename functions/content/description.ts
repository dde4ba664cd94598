import { oneLine } from "../platform/text.js";
import { openingOf } from "./markdown.js";

const MAX_LENGTH = 200;

/** A long text is cut at a space, if there is one near the end, so that no figure loses its last digits. */
export const asDescription = (text: string): string => oneLine(text, MAX_LENGTH).replace(/(?<=.{150}) \S*…$/, " …");

/** What stands in for a description that a post does not give: its first paragraph. */
export const descriptionFrom = (body: string): string => asDescription(openingOf(body));
