// Carries a correction of one block over to that block as the owner has left it.

import { diffArrays } from "diff";
import { htmlOf, isBalanced, type Token, tokensOf } from "./tokens.js";

/** The base's tokens from `start` up to `end` gave way to `tokens`. */
interface Edit {
  start: number;
  end: number;
  tokens: Token[];
}

/** Two texts that differ in more tokens than this count as rewritten, which bounds the work. */
const MAX_DIFFERENCES = 4000;

/** Changes with only a space between them are one edit, so that nothing can be merged into a rewritten phrase. */
function editsBetween(base: Token[], changed: Token[], by: "html" | "meaning"): Edit[] {
  const comparator = (a: Token, b: Token) => a[by] === b[by];
  const changes = diffArrays(base, changed, { comparator, maxEditLength: MAX_DIFFERENCES });
  if (!changes) return [{ start: 0, end: base.length, tokens: changed }];

  const edits: Edit[] = [];
  let open: Edit | undefined;
  let position = 0;
  changes.forEach(({ added, removed, value }, index) => {
    const isSpaceWithinEdit = open && index < changes.length - 1 && value.every(({ meaning }) => meaning === " ");
    const end = added ? position : position + value.length;
    if (added || removed || isSpaceWithinEdit) {
      if (!open) edits.push({ start: position, end, tokens: [] });
      open = edits.at(-1);
      if (open) Object.assign(open, { end, tokens: removed ? open.tokens : [...open.tokens, ...value] });
    } else {
      open = undefined;
    }
    position = end;
  });
  return edits;
}

const meaningOf = (tokens: Token[]) => tokens.map(({ meaning }) => meaning).join("");
const hasSamePlace = (a: Edit, b: Edit) => a.start === b.start && a.end === b.end;
const overlap = (a: Edit, b: Edit) => (a.start < b.end && b.start < a.end) || hasSamePlace(a, b);
const growthOf = ({ start, end, tokens }: Edit) => tokens.length - (end - start);

/** Whether a tag that the owner has styled, such as a button's link, would give way to a plain one of its kind. */
function losesSettings(before: Token[], replaced: Token[], replacements: Token[]): boolean {
  const styled = replaced.filter(({ opens, html }, index) => opens && html !== before[index]?.html);
  return styled.some(({ opens }) => replacements.some((token) => token.opens === opens));
}

/** Undefined if the owner has changed the same words in another way. */
export function mergeWords(baseHtml: string, correctedHtml: string, remoteHtml: string): string | undefined {
  if (correctedHtml === baseHtml) return remoteHtml;
  const base = tokensOf(baseHtml);
  const corrected = tokensOf(correctedHtml);
  const remote = tokensOf(remoteHtml);
  const owners = editsBetween(base, remote, "meaning");
  if (owners.length > 0 && meaningOf(remote) === meaningOf(corrected)) return remoteHtml;

  const merged = [...remote];
  // From the end, so that the earlier positions stay right.
  for (const edit of editsBetween(base, corrected, "html").reverse()) {
    const rival = owners.find((owner) => overlap(owner, edit));
    if (rival && hasSamePlace(rival, edit) && meaningOf(rival.tokens) === meaningOf(edit.tokens)) continue;
    if (rival) return undefined;
    const shift = owners.filter(({ end }) => end <= edit.start).reduce((sum, owner) => sum + growthOf(owner), 0);
    const replaced = merged.splice(edit.start + shift, edit.end - edit.start, ...edit.tokens);
    if (losesSettings(base.slice(edit.start, edit.end), replaced, edit.tokens)) return undefined;
  }
  return isBalanced(merged) || !isBalanced(remote) ? htmlOf(merged) : undefined;
}
