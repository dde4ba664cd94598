import { type DoctorCheck, UncheckedError } from "../../functions/platform/doctor.js";
import { messageOf } from "../../functions/platform/errors.js";
import { checksFor } from "../checks.js";
import type { Options } from "../home.js";
import { openHome } from "../open-home.js";
import { progress, report, table } from "../terminal.js";

interface Verdict {
  name: string;
  status: "ok" | "failed" | "unchecked";
  detail: string;
}

async function verdictOf({ name, run }: DoctorCheck): Promise<Verdict> {
  progress(`Checking: ${name}`);
  try {
    return { name, status: "ok", detail: await run() };
  } catch (error) {
    return { name, status: error instanceof UncheckedError ? "unchecked" : "failed", detail: messageOf(error) };
  }
}

/** A detail's further lines stay in its column. */
function rowsOf({ name, status, detail }: Verdict): string[][] {
  const [first = "", ...more] = detail.split("\n");
  return [[status === "failed" ? "FAILED" : status, name, first], ...more.map((line) => ["", "", line])];
}

/** Each check stands alone, so that one failure hides no other. */
export async function doctor(options: Options & { smoke?: boolean }): Promise<void> {
  let checks: DoctorCheck[] = [];
  async function open() {
    checks = await checksFor(await openHome(options), options.smoke === true);
    return options.env ? `The deployment "${options.env}" was found.` : "dawnpost.yaml is valid.";
  }
  const verdicts = [await verdictOf({ name: options.env ? "credentials" : "settings", run: open })];
  for (const check of checks) verdicts.push(await verdictOf(check));
  report(options, verdicts, () => table(verdicts.flatMap(rowsOf)));
  if (verdicts.some(({ status }) => status === "failed")) process.exitCode = 1;
}
