import { sha256 } from "../../functions/platform/text.js";
import { jsonReply, thinReply } from "./model-server.js";

/** Prose of made-up words that no other seed gives. */
export function filler(seed, words) {
  const word = (index) =>
    sha256(`${seed} ${index}`)
      .slice(0, 6)
      .replace(/\d/g, (digit) => "ghijklmnop"[digit]);
  return `Then ${Array.from({ length: words }, (_, index) => word(index)).join(" ")}.`;
}

/** A source that is long enough to divide. Each chapter is headed by its title, and then has its `extra`. */
export function handbook(titles, extras = {}) {
  const chapters = titles.map((title) => {
    const paragraphs = Array.from({ length: 6 }, (_, index) => filler(`${title} ${index}`, 80));
    return [`## ${title}`, extras[title], ...paragraphs].filter(Boolean).join("\n\n");
  });
  return `${chapters.join("\n\n")}\n`;
}

export const shortNote = (title, subject) => `# ${title}\n\nA jotting on ${subject}. ${filler(title, 20)}\n`;

const subjectOf = (text) => /A jotting on (\w+)/.exec(text)?.[1];

/** One part for each chapter. */
export function divisionReply({ passages }, changes = {}, context = []) {
  const starts = passages.filter(({ text }) => text.startsWith("## "));
  const parts = starts.map(({ n, text }, index) => ({
    subject: text.slice(3),
    ranges: [{ from: n, to: (starts[index + 1]?.n ?? passages.length + 1) - 1 }],
    context,
  }));
  return jsonReply({ thin: false, private: false, reason: "", parts, withheld: [], ...changes });
}

/** A writer who divides a handbook by its chapters, and finds one jotting thin but two enough. */
export function reshapingReply(request) {
  if (request.kind === "join") {
    const { note, others } = request.data;
    const same = others.filter(({ text }) => subjectOf(text) && subjectOf(text) === subjectOf(note));
    return jsonReply({ subject: "", sameSubject: same.map(({ n }) => n) });
  }
  if (request.kind !== "write") return undefined;
  const mayDivide = request.prompt.includes("Several articles");
  if (mayDivide && request.passages.filter(({ text }) => text.startsWith("## ")).length > 1)
    return divisionReply(request);
  return request.passages.filter(({ text }) => subjectOf(text)).length === 1 ? thinReply() : undefined;
}
