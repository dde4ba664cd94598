import { randomUUID } from "node:crypto";
import { update } from "../platform/records.js";
import type { Platform } from "../platform/seams.js";
import { today } from "../platform/today.js";
import type { Usage } from "../writing/writer.js";

const REMEMBERED_CALLS = 20;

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
  await update<Spend>(platform.ledger, "spend", monthOf(platform), (spend = { usd: 0, calls: [] }) => {
    if (spend.calls.includes(call)) return undefined;
    return { usd: spend.usd + usd, calls: [...spend.calls.slice(-REMEMBERED_CALLS), call] };
  });
}

export async function isOverBudget(platform: Platform): Promise<boolean> {
  const { model, monthlyBudgetUsd } = platform.settings.writer;
  return model !== "verbatim" && (await spentThisMonth(platform)) >= monthlyBudgetUsd;
}

/** Such as "$1.20 of $10.00 in 2027-03". */
export async function spendText(platform: Platform): Promise<string> {
  const spent = await spentThisMonth(platform);
  const budget = platform.settings.writer.monthlyBudgetUsd;
  return `$${spent.toFixed(2)} of $${budget.toFixed(2)} in ${monthOf(platform)}`;
}
