import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { UsageError } from "../../functions/platform/errors.js";
import { FolderFiles } from "../../functions/platform/local/folder-files.js";
import { packagePath } from "../../functions/platform/package.js";
import { SETTINGS_FILE } from "../../functions/platform/settings-file.js";
import type { Options } from "../home.js";
import { openHome } from "../open-home.js";
import { completeSiteFolder } from "../site-folder.js";
import { print, tell } from "../terminal.js";
import { crontab, systemdUnits } from "../units/index.js";

const starter = (title: string) => `# Every setting is described in dawnpost's docs/settings.md.
site:
  title: ${JSON.stringify(title)}
  language: en
schedule:
  cron: "40 7 * * *"
  timeZone: UTC
writer:
  # Or openai:<name> with baseUrl, for Ollama or llama.cpp. Or verbatim, for finished drafts.
  model: bedrock:global.anthropic.claude-sonnet-5-5
  monthlyBudgetUsd: 10
review: first-week
environments:
  # For "npx cdk deploy -c env=prod", say who hears of failures:
  prod:
    # alerts: { email: you@example.com }
`;

function refuseEnv({ env }: Options, what: string): void {
  if (env) throw new UsageError(`${what} Leave out --env; "npx cdk deploy -c env=${env}" sets up a deployment.`);
}

export async function init(options: Options & { sample?: boolean }, folder?: string): Promise<void> {
  refuseEnv(options, "init makes a local folder.");
  const dir = resolve(folder ?? options.dir ?? ".");
  if (existsSync(join(dir, SETTINGS_FILE))) throw new UsageError(`${dir} is a site already. Nothing was changed.`);
  let settings = starter(basename(dir) || "Notes");
  if (options.sample) {
    const [sample, site] = [packagePath("examples/site"), new FolderFiles(dir)];
    settings = readFileSync(join(sample, SETTINGS_FILE), "utf8");
    const keys = (await new FolderFiles(sample).list("")).map(({ key }) => key).filter((key) => key !== SETTINGS_FILE);
    for (const key of keys.sort()) await site.put(key, readFileSync(join(sample, key)), { ifVersion: null });
  }
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC";
  await completeSiteFolder(
    dir,
    settings.replace("timeZone: UTC", `timeZone: ${zone === "Etc/Unknown" ? "UTC" : zone}`),
  );
  const next = options.sample ? "" : `Set the title and the model in ${SETTINGS_FILE}, and put material in inbox/. `;
  tell(`Made a site in ${dir}. ${next}Then, in that folder: dawnpost run`);
}

export async function units(options: Options & { out?: string; cron?: boolean; user: string }): Promise<void> {
  refuseEnv(options, "A deployment has its own scheduler.");
  const home = await openHome(options);
  const jobs = (await home.jobs()).map(({ schedule, runSeconds, ...job }) => {
    const command = home.local?.commands.get(job.name);
    const own = command && { ...command.limits, startsWhileRunning: job.overlap !== "forbid" };
    return { ...job, ...schedule, timeoutSeconds: runSeconds, own };
  });
  const script = packagePath("dist/cli/main.js");
  const input = { dir: resolve(options.dir ?? "."), node: process.execPath, script, user: options.user, jobs };
  if (options.cron) return print(crontab(input).trimEnd());
  const files = systemdUnits(input);
  if (!options.out)
    return print(
      files
        .map(({ name, content }) => `# ${name}\n${content}`)
        .join("\n")
        .trimEnd(),
    );
  mkdirSync(options.out, { recursive: true });
  for (const { name, content } of files) {
    writeFileSync(join(options.out, name), content);
    print(join(options.out, name));
  }
  const triggers = files.map(({ name }) => name).filter((name) => /\.(timer|path)$/.test(name));
  tell(`Start them with: systemctl daemon-reload && systemctl enable --now ${triggers.join(" ")}`);
}
