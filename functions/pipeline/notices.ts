import { dirname } from "node:path/posix";
import { type Assessment, countVerdicts, toBeSetAside } from "../actions/assess-inbox.js";
import { passedOverLines } from "../actions/survey-inbox.js";
import { type Inbox, nameOf } from "../inbox/queue.js";
import { notifyOnce } from "../platform/notify.js";
import { update } from "../platform/records.js";
import type { Platform } from "../platform/seams.js";
import { plural, sha256 } from "../platform/text.js";
import { today } from "../platform/today.js";
import { markReportTold, type SetAsideReport } from "../records/set-aside-report.js";
import { monthOf, spendText } from "../records/spend.js";

const FEW_SOURCES = 3;
const MAX_LISTED = 20;
/** It keeps the ledger entry small. */
const MAX_TOLD_CAUSES = 20_000;

/** How short of material the inbox is. The ledger holds the last level that the owner was told of. */
const SHORTAGE = { none: 0, low: 1, empty: 2 };

function shortageAt(sourcesLeft: number): number {
  if (sourcesLeft === 0) return SHORTAGE.empty;
  return sourcesLeft <= FEW_SOURCES ? SHORTAGE.low : SHORTAGE.none;
}

/** A file that is not read yet may be usable, so no shortage is told on its account. */
function mostLeft(assessment: Assessment): number {
  const { usable, unread } = countVerdicts(assessment);
  return usable + unread;
}

function shortageText({ queue, passedOver }: Inbox, assessment: Assessment): string {
  const left = mostLeft(assessment);
  if (left > 0) return `Only ${plural(left, left < queue.length ? "usable source" : "source")} left in the inbox`;
  return queue.length + passedOver.length > 0 ? "No usable source is left in the inbox" : "The inbox is empty";
}

function unusableLines(assessment: Assessment): string[] {
  const unusable = toBeSetAside(assessment);
  if (unusable.length === 0) return [];
  const lines = unusable.slice(0, MAX_LISTED).map(({ key, reason }) => `${nameOf(key)}: ${reason}`);
  return [`To be set aside: ${unusable.length}`, ...lines, ""];
}

/** One notice when material runs low and one when it is gone, and then none until there has been more. */
async function tellOfMaterial(platform: Platform, inbox: Inbox, assessment: Assessment, isToldAlready: boolean) {
  const level = shortageAt(mostLeft(assessment));
  const toldLevel =
    (await platform.ledger.get<{ level: number }>("publisher", "material"))?.value.level ?? SHORTAGE.none;
  // Nor does a file that is not read yet end a shortage.
  const hasEased = shortageAt(countVerdicts(assessment).usable) < toldLevel;
  if (level === toldLevel || (level < toldLevel && !hasEased)) return;
  if (level > toldLevel && !isToldAlready) {
    const body = [...unusableLines(assessment), `Add material with: dawnpost add FILE... ${platform.flag}`].join("\n");
    await notifyOnce(platform, `material/${level}/${today(platform)}`, shortageText(inbox, assessment), body);
  }
  await update(platform.ledger, "publisher", "material", () => ({ level }));
}

/** Files that one remedy would free have one cause. */
function causeOf({ key, obstacle }: Inbox["passedOver"][number]): string {
  if (obstacle === "move refused") return obstacle;
  return sha256(obstacle + (obstacle === "read-only folder" ? dirname(key) : key)).slice(0, 8);
}

/** One notice for each cause, for as long as it lasts. True if one was due. */
async function tellOfPassedOver(platform: Platform, inbox: Inbox, assessment: Assessment): Promise<boolean> {
  const { ledger, flag } = platform;
  const passedOver = inbox.passedOver.slice(0, MAX_TOLD_CAUSES);
  const told = new Set((await ledger.get<{ causes: string[] }>("publisher", "passed-over"))?.value.causes);
  if (passedOver.length === 0 && told.size === 0) return false;

  const causes = [...new Set(passedOver.map(causeOf))];
  const untold = passedOver.filter((entry) => !told.has(causeOf(entry)));
  if (untold.length > 0) {
    const shortage = mostLeft(assessment) <= FEW_SOURCES ? `${shortageText(inbox, assessment)}. ` : "";
    const body = [...passedOverLines(untold), "", `${shortage}See all that waits with: dawnpost queue ${flag}`];
    const subject = `${plural(untold.length, "item")} in the inbox passed over`;
    await notifyOnce(platform, `passed-over/${today(platform)}/${causes}`, subject, body.join("\n"));
  }
  await update(ledger, "publisher", "passed-over", () => ({ causes }));
  return untold.length > 0;
}

/** The notice of what is passed over also says if material is short, since that may have the same cause. */
export async function tellOfInbox(platform: Platform, inbox: Inbox, assessment: Assessment): Promise<void> {
  await tellOfMaterial(platform, inbox, assessment, await tellOfPassedOver(platform, inbox, assessment));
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
