import type { Platform } from "../platform/seams.js";
import { recordSpend } from "../records/spend.js";
import type { Usage, WriterOptions } from "../writing/writer.js";

/** The key for the site's model, if its kind of server takes one. */
export const modelKeyFor = async ({ parameters }: Platform, model: string): Promise<string | undefined> =>
  model.startsWith("openai:") ? parameters.get("secrets/openai-key") : undefined;

/** How the site's model is reached. Every paid call is added to the month's spend, and to `usage`. */
export async function modelAccess(
  platform: Platform,
  signal: AbortSignal,
  usage: Usage[] = [],
): Promise<WriterOptions> {
  return {
    signal,
    apiKey: await modelKeyFor(platform, platform.settings.writer.model),
    async onUsage(call) {
      usage.push(call);
      await recordSpend(platform, call);
    },
  };
}
