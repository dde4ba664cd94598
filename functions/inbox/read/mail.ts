import PostalMime from "postal-mime";
import type { Reading } from "./blocks.js";
import { decode } from "./decode.js";
import { readHtml } from "./html/index.js";
import { MAX_CHARACTERS, refusal } from "./limits.js";
import { plainBlocks } from "./plain.js";
import { render } from "./render.js";

const HEADER =
  /^(from|to|b?cc|sent|date|subject|reply-to|importance|sensitivity|attachments|von|an|kopie|gesendet|datum|betreff|antwort an|wichtigkeit|vertraulichkeit|anlagen?|de|à|para|envoyé|enviado|objet|asunto|от|кому|копия|дата|отправлено|тема|از|به|تاریخ|ارسال|موضوع)\s?:/i;
const SENDER = /^(from|von|de|от|از)\s?:/i;
const DIVIDER =
  /^[- ]*(begin forwarded message|forwarded message|original message|original-nachricht|ursprüngliche nachricht|(anfang der )?weitergeleiteten? nachricht|(пересылаемое|пересланное|исходное|перенаправленное) сообщение|конец пересылаемого сообщения|پیام (بازارسال‌شده|اصلی))[-: ]*$|^_{10,}$/i;
const ATTRIBUTION =
  /^(on|am) (?=.{0,40}\d:\d\d|.{0,200}@).{0,300}(wrote|schrieb.{0,200}):$|^(?=.{0,60}\d:\d\d).{0,200}(@[\w.-]+>|пишет|писал\(а\)|نوشت):$/i;
const DEVICE = /^(sent from my|get outlook for|von meinem .{1,30} gesendet|отправлено (с|из))( [\p{L} -]{1,30})?$/iu;
/** "-- " opens a signature. Without its space, which editors strip, it does so only above a few short last lines. */
const SIGNATURE = /^-- +$|^--(?=(?:\n.{1,60}){1,6}\s*(?![\s\S]))/m;

/** A line without the marks of quoting, tables and emphasis. */
const bare = (line = "") => line.replace(/^[>|\s]+|[\\*]/g, "").trim();

/** How many lines from `start` on are the addressing of a forwarded or quoted mail. */
function addressingAt(lines: string[], start: number): number {
  const line = lines[start] ?? "";
  if (DIVIDER.test(line) || DEVICE.test(line) || ATTRIBUTION.test(line)) return 1;
  if (ATTRIBUTION.test(`${line} ${lines[start + 1]}`)) return 2;
  if (!HEADER.test(line)) return 0;
  const headers = [];
  let length = 0;
  for (const [index, next] of lines.slice(start, start + 100).entries()) {
    const previous = lines[start + index - 1] ?? "";
    const name = HEADER.exec(next)?.[0];
    if (name && !previous && SENDER.test(name) && index > 0) break;
    if (name) headers.push(next);
    else if (/^[-| ]*$/.test(next)) continue;
    // A long list of recipients wraps.
    else if (!previous || !(/[,;<]$/.test(previous) || /@[^ ]+[>,;]/.test(next))) break;
    length = index + 1;
  }
  const sender = headers.find((header) => SENDER.test(header));
  return sender && (headers.length > 2 || sender.includes("@")) ? length : 0;
}

/** Moves the addressing inside a mail's body to the margins, where a forwarded subject can still mark it. */
function withoutAddressing({ text, margins }: Reading): Reading {
  if (text.length > 2 * MAX_CHARACTERS) throw refusal("tooLong");
  const lines = text.split("\n");
  const plain = lines.map(bare);
  const kept: string[] = [];
  const moved = [margins];
  for (let index = 0; index < lines.length; ) {
    const length = addressingAt(plain, index);
    moved.push(
      ...plain.slice(index, index + length).filter((line) => /^(subject|betreff|тема|موضوع|sens|vertr)/i.test(line)),
    );
    kept.push(length ? "" : (lines[index] ?? ""));
    index += length || 1;
  }
  const body = kept.join("\n").replace(/\n{3,}/g, "\n\n");
  return { text: body.trim(), margins: moved.join("\n") };
}

function readPlainBody(text: string): Reading {
  const [body = "", ...signature] = text.replace(/\r\n?/g, "\n").split(SIGNATURE);
  // What follows the signature is content again if a mail is forwarded below it.
  const rest = signature.join("\n").split("\n");
  const forwarded = rest.findIndex((line) => DIVIDER.test(bare(line)));
  const below = forwarded < 0 ? [] : rest.splice(forwarded);
  return render(plainBlocks([body, ...below].join("\n")), rest);
}

export async function readMail(bytes: Buffer): Promise<Reading & { isMail: true }> {
  // A part that names no charset is in the encoding of the file.
  const raw =
    bytes.includes(0) || !bytes.includes("\n") || !/charset=/i.test(bytes.toString("latin1"))
      ? await decode(bytes)
      : bytes;
  const mail = await PostalMime.parse(raw, { rfc822Attachments: true, maxNestingDepth: 32 });
  if (!mail.headers.some(({ key }) => /^(from|subject|content-type)$/.test(key))) throw refusal("damaged");
  const sealed = mail.attachments.some(({ mimeType }) => /pkcs7-mime|pgp-encrypted/.test(mimeType));
  if (sealed || mail.text?.includes("-----BEGIN PGP MESSAGE-----")) throw refusal("encrypted");

  // The HTML part is what the sender saw, and the only one that says what is hidden.
  const body = withoutAddressing(mail.html ? readHtml(mail.html, "untitled") : readPlainBody(mail.text ?? ""));
  if (body.text.includes("\ufffd")) throw refusal("encoding");
  const attached = mail.attachments.some(({ related, mimeType }) => !related && !/^image\/|signature/.test(mimeType));
  if (attached && body.text.split(/\s+/, 50).length < 50) throw refusal("attachment");

  const subject = (mail.subject ?? "").replace(/^(\s*((re|fwd?|aw|wg|отв|пересл):|\[(ext|extern|external)\]))+/i, "");
  const labels = mail.headers
    .filter(({ key }) => /sensitivity|classification|protective-marking|msip_labels/.test(key))
    .flatMap(({ value }) => (value.includes("MSIP_") ? (value.match(/(?<=_Name=)[^;]+/g) ?? []) : [value]));
  const head = render([{ spans: [{ text: subject }], heading: 1 }], [subject, ...labels, body.margins]);
  return { text: body.text && `${head.text}\n\n${body.text}`.trim(), margins: head.margins, isMail: true };
}
