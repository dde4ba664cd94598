import { existsSync } from "node:fs";
import { join } from "node:path";
import { modelKeyFor } from "../../functions/actions/model-access.js";
import { parseSettings, type Settings } from "../../functions/platform/settings.js";
import { SETTINGS_FILE } from "../../functions/platform/settings-file.js";
import { flagRows, parseRows, type Result, scoresOf } from "../../functions/writing/evaluate.js";
import type { Options } from "../home.js";
import { readNamedFile } from "../named-file.js";
import { openSite } from "../open-home.js";
import { print, progress, table, tell } from "../terminal.js";

type EvalOptions = Options & { model?: string };

/** The site's settings with the model to try. Comparing models needs no site. */
async function modelToUse(options: EvalOptions): Promise<{ settings: Settings; apiKey?: string }> {
  const hasSite = options.env || options.dir || !options.model || existsSync(join(".", SETTINGS_FILE));
  const site = hasSite ? await openSite(options) : undefined;
  const { model, usdPerMillionTokens, ...writer } = site?.settings.writer ?? {};
  const tried = options.model ?? model;
  const input = { ...writer, model: tried, ...(tried === model && { usdPerMillionTokens }) };
  const settings = parseSettings({ site: { title: "eval" }, region: site?.settings.region, writer: input }, "--model");
  return {
    settings,
    apiKey: site && (await modelKeyFor(site, settings.writer.model)),
  };
}

export async function evaluate(options: EvalOptions, file: string): Promise<void> {
  const rows = parseRows(readNamedFile(file), file);
  let usd = 0;
  const model = options.model === "none" ? undefined : await modelToUse(options);
  const using = model && {
    settings: model.settings,
    options: {
      apiKey: model.apiKey,
      get signal() {
        return AbortSignal.timeout(600_000);
      },
      onUsage: async (usage: { usd: number }) => {
        usd += usage.usd;
      },
    },
  };
  const results: Result[] = [];
  for await (const result of flagRows(rows, using)) {
    if (options.json) print(JSON.stringify({ id: result.id, flagged: result.flagged }));
    progress(`Row ${results.push(result)} of ${rows.length}${usd ? `, $${usd.toFixed(2)}` : ""}`);
  }
  const scores = scoresOf(results);
  const percent = (share: number | null) => (share === null ? "-" : `${(100 * share).toFixed(1)}%`);
  const unanswered = results.filter(({ noVerdict }) => noVerdict).length;
  const summary = table([
    ["Rows", String(rows.length)],
    ["Precision", percent(scores.precision)],
    ["Recall", percent(scores.recall)],
    ["F1", percent(scores.f1)],
    ["Balanced accuracy", percent(scores.balancedAccuracy)],
    ["Faithful rows flagged", percent(scores.falseAlarms)],
    ...(usd
      ? [
          ["Rows with no verdict", String(unanswered)],
          ["Cost", `$${usd.toFixed(2)}`],
        ]
      : []),
  ]);
  progress("");
  (options.json ? tell : print)(summary);
}
