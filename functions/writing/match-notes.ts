import * as v from "valibot";
import { UnusableReplyError } from "./models/errors.js";
import type { Model } from "./models/model.js";
import { replyFormatOf } from "./models/reply-format.js";
import { joinPrompt } from "./prompts/join-prompt.js";

const replyShape = v.object({
  // The model names the subject before it decides.
  subject: v.nullish(v.string(), ""),
  sameSubject: v.nullish(v.array(v.pipe(v.number(), v.integer())), []),
});
const REPLY_FORMAT = replyFormatOf(replyShape);

/** Asks which of `others` are on the subject of `note`, and gives their indexes. */
export async function matchNotes(model: Model, note: string, others: string[]): Promise<number[]> {
  const user = JSON.stringify({ note, others: others.map((text, index) => ({ n: index + 1, text })) });
  const prompt = { system: joinPrompt(REPLY_FORMAT.example), user, schema: REPLY_FORMAT.schema };
  try {
    const { sameSubject } = await model.ask(prompt, replyShape);
    return [...others.keys()].filter((index) => sameSubject.includes(index + 1));
  } catch (error) {
    // The note is then set aside as thin, from where a later one can still be joined with it.
    if (error instanceof UnusableReplyError) return [];
    throw error;
  }
}
