import { isDate } from "../platform/time.js";
import { withoutField } from "./edit-front-matter.js";
import { Fields, quoted, tidy } from "./fields.js";
import { TOML_FENCE, YAML_FENCE } from "./front-matter.js";

export interface Correction {
  date: string;
  note: string;
}

/** The corrections that a post's front matter lists. */
export function correctionsIn(fields: Fields): Correction[] {
  const malformed = () => fields.error("corrections", "must be a list, each with a date and a note");
  const corrections = fields.raw("corrections") ?? [];
  if (!Array.isArray(corrections)) throw malformed();
  return corrections.map((correction) => {
    const date = fields.asText("corrections", correction?.date).slice(0, 10);
    const note = fields.asText("corrections", correction?.note);
    if (!isDate(date) || !note) throw malformed();
    return { date, note };
  });
}

/** The field `corrections` as lines of YAML. There are none for an empty list. */
export function correctionsAsYaml(corrections: Correction[]): string[] {
  if (corrections.length === 0) return [];
  const items = corrections.flatMap(({ date, note }) => [`  - date: ${date}`, `    note: ${quoted(note)}`]);
  return ["corrections:", ...items];
}

const correctionAsToml = ({ date, note }: Correction) => [
  "[[corrections]]",
  `date = ${date}`,
  `note = ${quoted(note)}`,
];

/** A post file with a dated note added to its front matter. The rest stays as typed, and a repeat changes nothing. */
export function withCorrection(text: string, correction: Correction): string {
  const added = { date: correction.date, note: tidy(correction.note) };
  if (!isDate(added.date) || !added.note) throw new Error("A correction needs a date and a note.");

  const fields = new Fields("The post", text);
  const earlier = correctionsIn(fields);
  const isRepeat = earlier.some(({ date, note }) => date === added.date && note === added.note);
  if (isRepeat) return text;

  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const joinLines = (lines: string[]) => lines.join(newline) + newline;
  const { fence, head, start } = fields.matter;
  if (!fence) return joinLines([YAML_FENCE, ...correctionsAsYaml([added]), YAML_FENCE]) + text;

  // TOML adds to a list by repeating its header. In YAML, the whole list is written again.
  const newHead =
    fence === TOML_FENCE
      ? head + joinLines(correctionAsToml(added))
      : withoutField(head, "corrections") + joinLines(correctionsAsYaml([...earlier, added]));
  return text.slice(0, start) + newHead + text.slice(start + head.length);
}
