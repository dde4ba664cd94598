// Finds the lines in a mail's body that say who sent a forwarded or quoted mail, and to whom.

import { anyOf } from "../../platform/patterns.js";
import type { Reading } from "./blocks.js";
import { MAX_CHARACTERS, refusal } from "./limits.js";

/** "Subject:" */
const HEADER = anyOf(
  {
    english: /^(from|to|b?cc|sent|date|subject|reply-to|importance|sensitivity|attachments)\s?:/,
    german: /^(von|an|kopie|gesendet|datum|betreff|antwort an|wichtigkeit|vertraulichkeit|anlagen?)\s?:/,
    frenchAndSpanish: /^(de|à|para|envoyé|enviado|objet|asunto)\s?:/,
    russian: /^(от|кому|копия|дата|отправлено|тема)\s?:/,
    persian: /^(از|به|تاریخ|ارسال|موضوع)\s?:/,
  },
  "i",
);
const SENDER_HEADER = /^(from|von|de|от|از)\s?:/i;
const SUBJECT_OR_SENSITIVITY = /^(subject|betreff|тема|موضوع|sens|vertr)/i;

/** "----- Original Message -----" */
const DIVIDER = anyOf(
  {
    english: /^[- ]*(begin forwarded message|forwarded message|original message)[-: ]*$/,
    germanOriginal: /^[- ]*(original-nachricht|ursprüngliche nachricht)[-: ]*$/,
    germanForwarded: /^[- ]*(anfang der )?weitergeleiteten? nachricht[-: ]*$/,
    russianStart: /^[- ]*(пересылаемое|пересланное|исходное|перенаправленное) сообщение[-: ]*$/,
    russianEnd: /^[- ]*конец пересылаемого сообщения[-: ]*$/,
    persian: /^[- ]*پیام (بازارسال‌شده|اصلی)[-: ]*$/,
    outlookRule: /^_{10,}$/,
  },
  "i",
);

/** The line above a quotation. It must hold a time or an address, so that an ordinary sentence does not count. */
const ATTRIBUTION = anyOf(
  {
    // On 3 May at 10:30, Ann wrote:
    englishOrGerman: /^(on|am) (?=.{0,40}\d:\d\d|.{0,200}@).{0,300}(wrote|schrieb.{0,200}):$/,
    // 03.05.2024, 10:30, Ann <ann@example.com>:
    timeFirst: /^(?=.{0,60}\d:\d\d).{0,200}(@[\w.-]+>|пишет|писал\(а\)|نوشت):$/,
  },
  "i",
);

/** "Sent from my iPhone" */
const DEVICE_NOTE =
  /^(sent from my|get outlook for|von meinem .{1,30} gesendet|отправлено (с|из))( [\p{L} -]{1,30})?$/iu;

const BLANK_OR_TABLE_RULE = /^[-| ]*$/;
const MOST_HEADER_LINES = 100;
/** So many headers are addressing even if the sender has no mail address. */
const CONVINCING_HEADER_COUNT = 3;

/** A line without Markdown's marks for quoting, tables and emphasis. */
const withoutMarks = (line: string) => line.replace(/^[>|\s]+|[\\*]/g, "").trim();

/** Whether a line announces a forwarded or quoted mail. */
export const isDivider = (line: string): boolean => DIVIDER.test(withoutMarks(line));

/** Whether a line is the rest of a long list of recipients that wrapped. */
function continuesRecipients(above: string, line: string): boolean {
  if (!above) return false;
  const aboveIsUnfinished = /[,;<]$/.test(above);
  return aboveIsUnfinished || /@[^ ]+[>,;]/.test(line);
}

/** How many lines from `start` on are one mail's block of headers, such as From, To and Subject. */
function headerLinesAt(lines: string[], start: number): number {
  const headers: string[] = [];
  let length = 0;
  for (const [index, line] of lines.slice(start, start + MOST_HEADER_LINES).entries()) {
    const above = lines[start + index - 1] ?? "";
    if (HEADER.test(line)) {
      const startsNextMail = index > 0 && !above && SENDER_HEADER.test(line);
      if (startsNextMail) break;
      headers.push(line);
    } else if (BLANK_OR_TABLE_RULE.test(line)) continue;
    else if (!continuesRecipients(above, line)) break;
    length = index + 1;
  }
  const sender = headers.find((header) => SENDER_HEADER.test(header));
  if (!sender) return 0;
  return headers.length >= CONVINCING_HEADER_COUNT || sender.includes("@") ? length : 0;
}

/** How many lines from `start` on are addressing. */
function addressingLinesAt(lines: string[], start: number): number {
  const line = lines[start] ?? "";
  if (DIVIDER.test(line) || DEVICE_NOTE.test(line) || ATTRIBUTION.test(line)) return 1;
  const isWrappedAttribution = ATTRIBUTION.test(`${line} ${lines[start + 1]}`);
  if (isWrappedAttribution) return 2;
  return HEADER.test(line) ? headerLinesAt(lines, start) : 0;
}

/** A subject or sensitivity goes to the margins: it may say "confidential". */
function withoutAddressingLines({ text, margins }: Reading): Reading {
  const lines = text.split("\n");
  const bareLines = lines.map(withoutMarks);
  const kept: string[] = [];
  const marginLines = [margins];
  let index = 0;
  while (index < lines.length) {
    const length = addressingLinesAt(bareLines, index);
    if (length === 0) {
      kept.push(lines[index] ?? "");
      index++;
      continue;
    }
    const addressing = bareLines.slice(index, index + length);
    marginLines.push(...addressing.filter((line) => SUBJECT_OR_SENSITIVITY.test(line)));
    // A blank line keeps the paragraphs on either side apart.
    kept.push("");
    index += length;
  }
  const body = kept.join("\n").replace(/\n{3,}/g, "\n\n");
  return { text: body.trim(), margins: marginLines.join("\n") };
}

/** Takes the addressing out of a body. */
export function withoutAddressing(body: Reading): Reading {
  if (body.text.length > 2 * MAX_CHARACTERS) throw refusal("tooLong");
  const { illustrated } = body;
  const reading = withoutAddressingLines(body);
  if (!illustrated) return reading;
  const { text } = withoutAddressingLines({ text: illustrated.text, margins: "" });
  return { ...reading, illustrated: { ...illustrated, text } };
}
