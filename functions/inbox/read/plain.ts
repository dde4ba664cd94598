import type { Block, Paragraph, Reading } from "./blocks.js";
import { MAX_CHARACTERS, refusal } from "./limits.js";
import { render } from "./render.js";

/** Headings, lists and quotations as people type them. All else is literal text. */
export function plainBlocks(text: string): Block[] {
  if (text.length > 10 * MAX_CHARACTERS) throw refusal("tooLong");
  const blocks: Paragraph[] = [];
  let open: Paragraph | undefined;
  let counted = 0;
  for (const raw of text.split("\n")) {
    const line = raw.replace(/^(>+( |$))+/, "").trimEnd();
    const quote = /^>+( |$)/.test(raw);
    const [, hashes, title] = /^(#{1,6})\s(.+)/.exec(line) ?? [];
    const [, indent = "", marker, digits, rest] = /^(\s*)([-*•]|(\d{1,3})[.)])\s+(\S.*)/.exec(line) ?? [];
    const number = digits ? Number(digits) : undefined;
    if (open?.quote !== quote) open = undefined;

    if (!line) open = undefined;
    else if (hashes && title) {
      blocks.push({ spans: [{ text: title }], heading: hashes.length, quote });
      open = undefined;
    } else if (open && !open.item && open.spans.length === 1 && /^(={3,}|-{3,})$/.test(line)) {
      open.heading = line.startsWith("=") ? 1 : 2;
      open = undefined;
    } else if (marker && rest && (!open || number === undefined || number === 1 || number === counted + 1)) {
      open = { spans: [{ text: rest }], item: { depth: indent.length >> 1, number }, quote, wrapped: true };
      counted = number ?? counted;
      blocks.push(open);
    } else if (open) open.spans.push({ text: `\n${line}` });
    else {
      open = { spans: [{ text: line }], quote, wrapped: true };
      blocks.push(open);
    }
  }
  // Short lines that each start anew, as in an address or a timetable, were broken on purpose.
  for (const block of blocks)
    block.wrapped &&= block.spans.some(
      ({ text }, index) => index > 0 && (/^\s+\p{Ll}/u.test(text) || (block.spans[index - 1]?.text.length ?? 0) > 50),
    );
  return blocks;
}

export const readPlain = (text: string): Reading => render(plainBlocks(text));
