// A file that a run has made from other sources says so in its front matter, wherever the owner moves it.

export interface Origin {
  /** Names the split or the join. All parts of one source share it. */
  id: string;
  /** From 1. Unset for joined notes. */
  part?: number;
}

const ORIGIN_LINE = /^dawnpost: ["']?(?:part (\d+) of|joined as) ([\da-f]{16})\b/m;

export const originLine = ({ id, part }: Origin): string => `dawnpost: ${part ? `part ${part} of` : "joined as"} ${id}`;

export function originIn(frontMatter: string): Origin | undefined {
  const [, part, id] = ORIGIN_LINE.exec(frontMatter) ?? [];
  return id ? { id, part: part ? Number(part) : undefined } : undefined;
}
