import { notifyOnce } from "../platform/notify.js";
import { update } from "../platform/records.js";
import type { Platform } from "../platform/seams.js";
import { plural } from "../platform/text.js";
import { today } from "../platform/today.js";
import { markReportTold, type SetAsideReport } from "../records/set-aside-report.js";
import { monthOf, spendText } from "../records/spend.js";

const FEW_SOURCES = 3;

/** How short of material the inbox is. The ledger holds the last level that the owner was told of. */
const SHORTAGE = { none: 0, low: 1, empty: 2 };

function shortageAt(sourcesLeft: number): number {
  if (sourcesLeft === 0) return SHORTAGE.empty;
  return sourcesLeft <= FEW_SOURCES ? SHORTAGE.low : SHORTAGE.none;
}

/** One notice when material runs low and one when it is gone, and then none until there has been more. */
export async function tellOfMaterial(platform: Platform, sourcesLeft: number): Promise<void> {
  const level = shortageAt(sourcesLeft);
  const toldLevel =
    (await platform.ledger.get<{ level: number }>("publisher", "material"))?.value.level ?? SHORTAGE.none;
  if (level === toldLevel) return;
  if (level > toldLevel) {
    const subject =
      sourcesLeft === 0 ? "The inbox is empty" : `Only ${plural(sourcesLeft, "source")} left in the inbox`;
    const body = `Add material with: dawnpost add FILE... ${platform.flag}`;
    await notifyOnce(platform, `material/${level}/${today(platform)}`, subject, body);
  }
  await update(platform.ledger, "publisher", "material", () => ({ level }));
}

export async function tellOfSetAsides(platform: Platform, report: SetAsideReport, runId: string): Promise<void> {
  const remedy = `Mend it and add it anew, or overrule the reason with: dawnpost release NAME ${platform.flag}`;
  const body = `${report.lines.join("\n")}\n\nEach is in set-aside/, beside its full reason. ${remedy}`;
  await notifyOnce(platform, `set-aside/${report.last}`, `${plural(report.count, "source")} set aside`, body);
  await markReportTold(platform, report, runId);
}

/** Once a month, and again if the owner raises the budget and that is used up too. */
export async function tellOfBudget(platform: Platform): Promise<void> {
  const key = `budget/${monthOf(platform)}/${platform.settings.writer.monthlyBudgetUsd}`;
  const body = `Model calls have cost ${await spendText(platform)}. Nothing is written until next month, unless you raise writer.monthlyBudgetUsd.`;
  await notifyOnce(platform, key, "The monthly budget is used up", body);
}
