import { messageOf } from "../../functions/platform/errors.js";
import { type Check, checksFor, Unchecked } from "../checks.js";
import { type Options, openHome } from "../home.js";
import { progress, report, table } from "../terminal.js";

interface Verdict {
  name: string;
  status: "ok" | "failed" | "unchecked";
  detail: string;
}

async function verdictOf([name, check]: Check): Promise<Verdict> {
  progress(`Checking: ${name}`);
  try {
    return { name, status: "ok", detail: await check() };
  } catch (error) {
    return { name, status: error instanceof Unchecked ? "unchecked" : "failed", detail: messageOf(error) };
  }
}

/** Each check stands alone, so that one failure hides no other. */
export async function doctor(options: Options & { smoke?: boolean }): Promise<void> {
  let checks: Check[] = [];
  async function open() {
    checks = await checksFor(await openHome(options), options.smoke === true);
    return options.env ? `The deployment "${options.env}" was found.` : "dawnpost.yaml is valid.";
  }
  const verdicts = [await verdictOf([options.env ? "credentials" : "settings", open])];
  for (const check of checks) verdicts.push(await verdictOf(check));
  report(options, verdicts, () =>
    table(verdicts.map(({ name, status, detail }) => [status === "failed" ? "FAILED" : status, name, detail])),
  );
  if (verdicts.some(({ status }) => status === "failed")) process.exitCode = 1;
}
