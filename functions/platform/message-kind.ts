import type { Message } from "./seams.js";

/** The mark that every channel puts on a message, for a pager to filter on. */
export const kindOf = ({ isAlert }: Message): "alert" | "notice" => (isAlert ? "alert" : "notice");
