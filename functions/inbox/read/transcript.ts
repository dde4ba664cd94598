// Reads subtitles as what was said: a paragraph for each turn, with its speaker and without times.
import { decodeHTMLStrict } from "entities/decode";
import { anyOf } from "../../platform/patterns.js";
import type { Paragraph, Reading } from "./blocks.js";
import { budget, MAX_CHARACTERS, refusal } from "./limits.js";
import { render } from "./render.js";
import { type Cue, parseCaptions } from "./transcript-cues.js";

/** Other angle brackets are text, as in "a <b". */
const STYLING = anyOf(
  {
    pronunciation: /<rt>[^<]*(?:<\/rt>)?/,
    tag: /<\/?(?:[biuc]|font|span|lang|ruby)(?:[.\s][^<>]*)?>/, // <i>, <c.yellow>
    endOfVoice: /<\/v>/,
    timeOfWord: /<[\d:]+\.\d+>/, // <00:00:01.500>
    position: /\{\\[^{}]*\}|\{\/?[biu]\}/, // {\an8}
  },
  "gi",
);
const LINE_BREAK_OR_BEFORE_VOICE = /<br ?\/?>|(?=<v[.\s])/i;
/** <v Ann Lee> or <v.loud Ann Lee> */
const VOICE = /^<v(?:\.[^\s<>]*)?(?:\s([^<>]*))?>/i;
/** "Ann Lee: ", "Lee, Ann (she/her): " or "[SPEAKER_01]: " */
const TYPED_NAME = /^(\[?\p{L}[^\s:]{0,30}(?: [^\s:]{1,30}){0,4}): +/u;
/** ">> " or a dash says that someone else speaks. Before a figure, a dash may be its minus sign. */
const CHANGE_OF_SPEAKER = /^(?:>>+|[-–—](?! ?[\d.,$€£]+\d| ?\d))\s*/;
const SENTENCE_END = /[.!?…؟。！？]["'”»)\]]?$/;
const UNSPACED_SCRIPT = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}、。，！？ー]{2}$/u;

const MOST_ROLLING_LINES = 4;
const PAUSE_SECONDS = 2;
/** From here on, the end of a sentence ends the paragraph. */
const LONG_PARAGRAPH = 500;

function withoutStyling(cue: Cue): Cue {
  const lines = cue.lines.flatMap((line) => line.replace(STYLING, "").split(LINE_BREAK_OR_BEFORE_VOICE));
  return { ...cue, lines: lines.map((line) => line.trim()).filter(Boolean) };
}

/** How many of a cue's first lines were the last lines of the cue before. */
function countRepeated({ lines }: Cue, previous: Cue | undefined): number {
  const above = previous?.lines ?? [];
  let count = Math.min(lines.length, above.length, MOST_ROLLING_LINES);
  while (count > 0 && above.slice(-count).join("\n") !== lines.slice(0, count).join("\n")) count--;
  return count;
}

/** Rolling captions show each line again above the next one. In any other file, what stands twice was said twice. */
function withoutRollingRepeats(cues: Cue[]): Cue[] {
  const counted = cues.map((cue, index) => ({ cue, repeated: countRepeated(cue, cues[index - 1]) }));
  const repeating = counted.filter(({ repeated }) => repeated > 0);
  const addsBelowRepeat = repeating.some(({ cue, repeated }) => repeated < cue.lines.length);
  const isRolling = addsBelowRepeat && repeating.length >= cues.length / 3;
  if (!isRolling) return cues;
  return counted.map(({ cue, repeated }) => ({ ...cue, lines: cue.lines.slice(repeated) }));
}

/** Zoom types the speaker before every cue. Where few cues start so, the words before a colon may be speech. */
function namesEveryCue(cues: Cue[]): boolean {
  const named = cues.filter(({ lines: [first = ""] }) => TYPED_NAME.test(first));
  return named.length > cues.length / 2;
}

interface SpokenLine {
  text: string;
  /** Empty for someone who is not named. Unset if the line does not say who speaks. */
  speaker?: string;
}

function spokenLine(line: string, mayOpenWithName: boolean): SpokenLine {
  const voice = VOICE.exec(line);
  const words = decodeHTMLStrict(line.slice(voice?.[0].length)).replaceAll("\u00a0", " ").trim();
  if (voice) return { text: words, speaker: decodeHTMLStrict(voice[1] ?? "").trim() };

  const text = words.replace(CHANGE_OF_SPEAKER, "");
  const [label, name] = TYPED_NAME.exec(text) ?? [];
  if (label && mayOpenWithName) return { text: text.slice(label.length), speaker: name };
  return text === words ? { text } : { text, speaker: "" };
}

/** What goes between two lines of one paragraph. A line end keeps "12" and "500" from being read as 12 500. */
function separator(above: string, below: string): string {
  const neighbours = above.slice(-1) + below.charAt(0);
  if (/^\d\d$/.test(neighbours)) return "\n";
  return UNSPACED_SCRIPT.test(neighbours) ? "" : " ";
}

interface Turn {
  speaker: string;
  text: string;
  lastLine: string;
  /** When it was last shown. */
  end: number;
}

function goesOn(turn: Turn, { text, speaker }: SpokenLine, start: number): boolean {
  const isOtherSpeaker = speaker === "" || (speaker !== undefined && speaker !== turn.speaker);
  if (isOtherSpeaker) return false;
  if (!SENTENCE_END.test(turn.lastLine)) return true;
  const mayNameSpeaker = speaker === undefined && TYPED_NAME.test(text);
  return !mayNameSpeaker && start - turn.end < PAUSE_SECONDS && turn.text.length < LONG_PARAGRAPH;
}

function turnsOf(cues: Cue[]): Turn[] {
  const hasTypedNames = namesEveryCue(cues);
  const spend = budget(2 * MAX_CHARACTERS, "tooLong");
  const turns: Turn[] = [];
  for (const { start, end, lines } of cues) {
    for (const [index, typed] of lines.entries()) {
      const line = spokenLine(typed, hasTypedNames && index === 0);
      spend(line.text.length + 1);
      const turn = turns.at(-1);
      if (turn && goesOn(turn, line, start)) {
        turn.text += separator(turn.lastLine, line.text) + line.text;
        turn.lastLine = line.text;
        turn.end = end;
      } else {
        const lastSpeaker = TYPED_NAME.test(line.text) ? "" : (turn?.speaker ?? "");
        turns.push({ speaker: line.speaker ?? lastSpeaker, text: line.text, lastLine: line.text, end });
      }
    }
  }
  return turns.filter(({ text }) => text.trim());
}

function paragraphOf({ speaker, text }: Turn): Paragraph {
  return { spans: [{ text: speaker ? `${speaker}: ${text}` : text }], wrapped: true };
}

export function readTranscript(file: string): Reading {
  const captions = parseCaptions(file);
  const hasOnlyHeader = /^\s*(?:WEBVTT|$)/.test(file);
  if (captions.cues.length === 0 && !hasOnlyHeader) throw refusal("damaged");
  const cues = withoutRollingRepeats(captions.cues.map(withoutStyling));

  // A stamp takes one line of a note, and a request may run over several.
  const notes = captions.unseen.flatMap((lines) => [...lines, lines.join(" ")]);
  // A stamp that is shown as a title would be lost in the sentence that follows it.
  const title = cues[0]?.lines.filter((line) => !VOICE.test(line) && !SENTENCE_END.test(line)) ?? [];
  const reading = render(turnsOf(cues).map(paragraphOf), [...notes, ...title]);
  if (reading.margins.length > 5 * MAX_CHARACTERS) throw refusal("tooLong");
  return reading;
}
