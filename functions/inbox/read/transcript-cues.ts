// Splits a WebVTT or SubRip file into its cues. The libraries for these formats drop notes, which may hold a mark.
import { UnusableSourceError } from "../../platform/errors.js";

export interface Cue {
  /** In seconds. */
  start: number;
  end: number;
  lines: string[];
}

export interface Captions {
  cues: Cue[];
  /** The blocks that no player shows, such as the header and the notes. Each is a list of lines. */
  unseen: string[][];
}

/** 01:02.500, 00:01:02,500, or 0:1:2.5 as Teams once wrote it. */
const TIME = String.raw`((?:\d+:){1,2}\d+(?:[.,]\d+)?)`;
/** Settings such as align:start may follow. An editor may have turned the hyphens into a dash. */
const TIMING = new RegExp(String.raw`^${TIME}\s*(?:--?|[–—])>\s*${TIME}`);
const BROKEN_TIMING = /^\d+:\d.{0,20}-->|^\d+:\d\d:[\d:.,\s>-]*$/;
const WEBVTT_HEADER = /^\s*WEBVTT\b/;
/** SubRip's times have a comma. That tells the two apart where a file has lost its header. */
const SUBRIP_TIME = /^[ \t]*\d+:\d+:\d+,\d/m;
const NOTE = /^NOTE(?:\s+|$)/;
const STYLE_OR_REGION = /^(?:STYLE|REGION)$/;
const NUMBER = /^\d+$/;

function secondsOf(time: string): number {
  const parts = time.replace(",", ".").split(":");
  return parts.reduce((seconds, part) => seconds * 60 + Number(part), 0);
}

/** A line of times, and all lines up to the next one. The file's first section has no times. */
interface Section {
  times?: Pick<Cue, "start" | "end">;
  lines: string[];
}

function sectionsOf(file: string): Section[] {
  let section: Section = { lines: [] };
  const sections = [section];
  for (const line of file.split("\n").map((typed) => typed.trim())) {
    const [, start, end] = TIMING.exec(line) ?? [];
    if (start && end) {
      section = { times: { start: secondsOf(start), end: secondsOf(end) }, lines: [] };
      sections.push(section);
    } else {
      section.lines.push(line);
    }
  }
  return sections;
}

/** A section ends with the next cue's name or number, which must not be taken for a spoken figure. */
function removeCueNames(sections: Section[], isWebVtt: boolean): void {
  let nextNumber: number | undefined;
  for (const { times, lines } of sections.slice(0, -1)) {
    const last = lines.findLastIndex(Boolean);
    const line = lines[last] ?? "";
    const touchesTimes = last === lines.length - 1;
    const followsBlankLine = lines[last - 1] === "";
    const followsText = lines.findIndex(Boolean) < last;
    const looksLikeName = isWebVtt ? !NOTE.test(line) : NUMBER.test(line);

    const isInPlace = looksLikeName && touchesTimes && followsBlankLine;
    const isFirstNumber = !times && NUMBER.test(line);
    // Where blank lines were lost or doubled, only the count tells.
    const countsOn = Number(line) === nextNumber && (touchesTimes || followsText);
    if (!isInPlace && !isFirstNumber && !countsOn) continue;
    lines.length = last;
    nextNumber = Number(line) + 1;
  }
}

function blocksOf(lines: string[]): string[][] {
  const blocks = lines
    .join("\n")
    .trim()
    .split(/\n{2,}/);
  return blocks.filter(Boolean).map((block) => block.split("\n"));
}

const isNote = ([first = ""]: string[]) => NOTE.test(first);
const isStyle = ([first = ""]: string[]) => STYLE_OR_REGION.test(first);

/** Where a cue's times are damaged, its number and what is left of them would be read as figures. */
function refuseBrokenCue({ lines }: Section, cueNumber: number): void {
  const isBroken = (line: string, index: number) => {
    const above = lines[index - 1] ?? "";
    const opensBlock = index > 0 && (!above || (NUMBER.test(above) && !lines[index - 2]));
    return opensBlock && BROKEN_TIMING.test(line);
  };
  if (!lines.some(isBroken)) return;
  throw new UnusableSourceError(
    `The times of cue ${cueNumber} are damaged. Mend them, or export the transcript again.`,
  );
}

/** How many of the blocks below a cue's times are its text. */
function countShown({ times, lines }: Section, blocks: string[][], isWebVtt: boolean): number {
  if (!times) return 0;
  // SubRip has no notes, and its players show whatever stands between two cues.
  if (!isWebVtt) return blocks.length;
  // YouTube leaves a cue's first line blank, so a block below a blank line may still be its text.
  const [first = []] = blocks;
  const isEmptyCue = !lines[0] && (isNote(first) || isStyle(first));
  return isEmptyCue ? 0 : 1;
}

export function parseCaptions(file: string): Captions {
  const isWebVtt = WEBVTT_HEADER.test(file) || !SUBRIP_TIME.test(file);
  const sections = sectionsOf(file);
  removeCueNames(sections, isWebVtt);

  const cues: Cue[] = [];
  const unseen: string[][] = [];
  for (const [index, section] of sections.entries()) {
    refuseBrokenCue(section, index + 1);
    const blocks = blocksOf(section.lines);
    const shown = blocks.splice(0, countShown(section, blocks, isWebVtt));
    if (section.times) cues.push({ ...section.times, lines: shown.flat() });
    for (const block of blocks) {
      if (!isStyle(block)) unseen.push(block.map((line) => line.replace(NOTE, "")));
    }
  }
  return { cues, unseen };
}
