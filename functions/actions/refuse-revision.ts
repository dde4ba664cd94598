import { differencesBetween } from "../inbox/likeness/index.js";
import type { Platform } from "../platform/seams.js";
import type { Settings } from "../platform/settings.js";
import { howToCorrect, REPEATS, type Refusal } from "../records/refusal.js";
import { wasRetracted } from "../records/retraction.js";
import type { Reshaping, UsedText } from "../records/used-texts.js";
import { findCredentials } from "../writing/privacy/credentials.js";
import { findDetails } from "../writing/privacy/details.js";
import { masked } from "../writing/privacy/mask.js";
import { asShown } from "../writing/privacy/shown.js";

/** `release` prints a reason, and the earlier text may never have had today's screening. */
async function quotable(text: string, settings: Settings): Promise<string> {
  const shown = await asShown(text);
  return masked(shown, [...(await findCredentials(text, shown)), ...(await findDetails(shown, settings))]);
}

/** What differs, as a paragraph of a reason. */
export async function describeDifferences(older: string, newer: string, settings: Settings): Promise<string> {
  const lines = differencesBetween(await quotable(older, settings), await quotable(newer, settings));
  if (lines.length === 0) return "They differ only in order, punctuation, formatting or details that are not quoted.";
  return ["What differs:", ...lines].join("\n");
}

type Wording = Required<Pick<Refusal, "summary" | "details">>;

function asReshaped({ how, into }: Reshaping): Wording {
  const fate = how === "split" ? "split into parts" : "joined with other notes";
  return {
    summary: `It repeats a source that was already ${fate}. What you changed or marked in it does not reach the files made from that.`,
    details: [
      `That source became: ${into.join(", ")}`,
      'Make any change there, or use "dawnpost correct" for what is published. A release uses this file as a new source.',
    ],
  };
}

async function asPublished({ files, flag }: Platform, slug: string): Promise<Wording> {
  const opening = `It is a revision of the source of the post "${slug}"`;
  if (await wasRetracted(files, slug)) {
    return { summary: `${opening}, which was retracted.`, details: ["A release makes a new post of it."] };
  }
  return { summary: `${opening}. Use "dawnpost correct ${slug}", or remove it.`, details: howToCorrect(slug, flag) };
}

export async function refusalAsRevision(platform: Platform, earlier: UsedText, text: string): Promise<Refusal> {
  const { summary, details } = earlier.reshaped
    ? asReshaped(earlier.reshaped)
    : await asPublished(platform, earlier.slug);
  const differences = earlier.text === text ? [] : [await describeDifferences(earlier.text, text, platform.settings)];
  return { summary, details: [...differences, ...details], grounds: [REPEATS.revision], isOverrulable: true };
}
