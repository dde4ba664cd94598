import { randomUUID } from "node:crypto";
import { today } from "../pipeline/run.js";
import { update } from "../platform/records.js";
import type { Platform } from "../platform/seams.js";
import type { Usage } from "../writing/writer.js";

interface Spend {
  usd: number;
  /** The latest calls, so that a repeated write counts one once. */
  calls: string[];
}

export const monthOf = (platform: Platform): string => today(platform).slice(0, 7);

export const spentThisMonth = async (platform: Platform): Promise<number> =>
  (await platform.ledger.get<Spend>("spend", monthOf(platform)))?.value.usd ?? 0;

export async function recordSpend(platform: Platform, { usd }: Pick<Usage, "usd">): Promise<void> {
  const call = randomUUID();
  await update<Spend>(platform.ledger, "spend", monthOf(platform), (spend = { usd: 0, calls: [] }) =>
    spend.calls.includes(call) ? undefined : { usd: spend.usd + usd, calls: [...spend.calls.slice(-20), call] },
  );
}

export async function isOverBudget(platform: Platform): Promise<boolean> {
  const { model, monthlyBudgetUsd } = platform.settings.writer;
  return model !== "verbatim" && (await spentThisMonth(platform)) >= monthlyBudgetUsd;
}

export const spendText = async (platform: Platform): Promise<string> =>
  `$${(await spentThisMonth(platform)).toFixed(2)} of $${platform.settings.writer.monthlyBudgetUsd.toFixed(2)} in ${monthOf(platform)}`;
