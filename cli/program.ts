import { readFileSync } from "node:fs";
import { Command, InvalidArgumentError, Option } from "commander";
import { packagePath } from "../functions/platform/package.js";

function wholeNumber(text: string): number {
  if (!/^\d{1,5}$/.test(text)) throw new InvalidArgumentError("Give a whole number.");
  return Number(text);
}

/** Loads a command's code only when it runs, and calls it with its options and then its arguments. */
function lazily<K extends string>(load: () => Promise<Record<K, (...args: never[]) => unknown>>, name: K) {
  return async (...args: unknown[]) => {
    const command = args.at(-1) as Command;
    const action = (await load())[name] as (...args: unknown[]) => unknown;
    await action(command.optsWithGlobals(), ...command.processedArgs);
  };
}

const setup = () => import("./commands/setup.js");
const material = () => import("./commands/material.js");
const running = () => import("./commands/run.js");
const editing = () => import("./commands/edit.js");
const watching = () => import("./commands/watch.js");
const moving = () => import("./commands/move.js");

export function program(): Command {
  const root = new Command("dawnpost")
    .description("Turns a folder of raw material into one checked article a day.")
    .option("--dir <dir>", "the site's folder (default: the current one)")
    .addOption(new Option("--env <name>", "a deployment on AWS instead").conflicts("dir"))
    .option("--profile <name>", "the AWS profile, with --env")
    .option("--region <name>", "the AWS region, with --env")
    .version(JSON.parse(readFileSync(packagePath("package.json"), "utf8")).version)
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('See "dawnpost help".')
    .addHelpText(
      "after",
      "\nExamples:\n  dawnpost init blog --sample\n  dawnpost run --dir blog\n  dawnpost status --env prod",
    )
    .exitOverride();
  const add = (usage: string, description: string, example: string, parent = root) =>
    parent.command(usage).description(description).addHelpText("after", `\nExample:\n  dawnpost ${example}`);
  const reporting = (...args: Parameters<typeof add>) => add(...args).option("--json", "print JSON");

  root.commandsGroup("Setting up:");
  add("init [dir]", "make a site folder", "init blog --sample")
    .option("--sample", "with sample material, and settings that need no model")
    .action(lazily(setup, "init"));
  reporting("doctor", "check the setup, and say how to mend it", "doctor --env prod --smoke")
    .option("--smoke", "also do a dry run and send a test alert")
    .action(lazily(() => import("./commands/doctor.js"), "doctor"));
  add("units", "print systemd units or crontab lines for the site", "units --out /etc/systemd/system")
    .option("--out <dir>", "write the units as files")
    .addOption(new Option("--cron", "print crontab lines instead").conflicts("out"))
    .option("--user <name>", "the user that the services run as", "dawnpost")
    .action(lazily(setup, "units"));

  root.commandsGroup("Material:");
  add(
    "add <files...>",
    "queue files, folders or - (standard input) behind what is waiting",
    "add notes.docx briefings/",
  )
    .option("--next", "queue them ahead of it instead")
    .option("--brief <text>", "tell the writer what angle to take on each")
    .action(lazily(material, "add"));
  add("release <name>", "put a set-aside source back, overruling its reason", "release briefing.docx").action(
    lazily(material, "releaseSource"),
  );
  reporting("queue", "show which source goes out on which day", "queue --env prod").action(lazily(material, "queue"));
  reporting("read <file>", "print a file's text as the writer would get it", "read memo.pdf").action(
    lazily(material, "read"),
  );

  root.commandsGroup("Publishing:");
  add("run", "publish today's post, or run another job", "run --date 2027-01-01")
    .option("--date <day>", "publish for this day, today or past, as YYYY-MM-DD")
    .option("--dry-run", "show the article and the findings, and publish nothing")
    .addOption(new Option("--scheduled", "for a timer: answer the latest due time").conflicts(["date", "dryRun"]))
    .option("--job <name>", "the job to run", "publish")
    .addOption(new Option("--due <time>", "run this past due time of the job").conflicts(["date", "scheduled"]))
    .option("--until <time>", "with --due: run each due time up to this one, oldest first")
    .addOption(new Option("--force", "run a due time even if it has succeeded").conflicts("scheduled"))
    .action(lazily(running, "run"));
  add("build", "bring the site up to date with posts, pages and settings", "build --full")
    .option("--full", "write every file again")
    .option("--prune", "remove the pages whose files are missing, however many")
    .action(lazily(() => import("./commands/build.js"), "build"));
  add("serve", "serve the site and the desk", "serve --port 8080")
    .option("--port <number>", "the port", wholeNumber, 4321)
    .option("--host <address>", "the address to listen on", "127.0.0.1")
    .action(lazily(() => import("./commands/serve.js"), "serve"));
  reporting("desk", "print a link and QR code that sign a phone in to the desk", "desk --env prod")
    .addOption(new Option("--sign-out", "sign every device out instead").conflicts("json"))
    .action(lazily(() => import("./commands/desk.js"), "desk"));
  add("pause", "stop publishing until resume", "pause --env prod")
    .option("--job <name>", "the job to pause", "publish")
    .option("--until <day>", "resume by itself on this day, as YYYY-MM-DD")
    .option("--reason <text>", "why, for status, check and the digest")
    .action(lazily(running, "pauseJob"));
  add("resume", "go on after pause", "resume --env prod")
    .option("--job <name>", "the job to resume", "publish")
    .action(lazily(running, "resumeJob"));
  add("stop", "end a job's run in progress", "stop --job backup")
    .requiredOption("--job <name>", "the job to stop")
    .action(lazily(() => import("./commands/stop.js"), "stop"));

  root.commandsGroup("Editing:");
  const review = add("review", "list, approve or reject drafts", "review list");
  reporting("list", "list the drafts that await review", "review list --json", review).action(lazily(editing, "list"));
  add(
    "approve <slug>",
    "approve a draft, and publish it if today is free",
    "review approve winter-hives",
    review,
  ).action(lazily(editing, "approveDraft"));
  add(
    "reject <slug>",
    "reject a draft, and add a rule",
    'review reject winter-hives --reason "No puns in titles."',
    review,
  )
    .requiredOption("--reason <text>", "a rule in your words, or one of: says-nothing, unsupported, tone")
    .option("--retry", "try the source again instead of setting it aside")
    .action(lazily(editing, "rejectDraft"));
  add(
    "correct <slug>",
    "republish an edited post with a dated note",
    'correct winter-hives --note "It is 18 kg, not 8."',
  )
    .requiredOption("--note <text>", "what was corrected, for readers")
    .option("--file <file>", "the corrected post (default: the stored one, as you edited it)")
    .option("--description <text>", "a new description")
    .option("--as-is", "publish although the title or description says what the text no longer does")
    .action(lazily(editing, "correct"));
  add("retract <slug>", "take a post down, and keep its text privately", "retract winter-hives").action(
    lazily(editing, "retract"),
  );

  root.commandsGroup("Watching:");
  reporting("status", "show each job's state and next due time", "status --env prod").action(
    lazily(watching, "status"),
  );
  reporting("log", "show the latest runs", "log --job publish --count 50")
    .option("--job <name>", "only this job")
    .option("--count <number>", "how many", wholeNumber, 20)
    .option("--output", "show what the job's latest command printed instead")
    .option("--failed", "with --output, show the latest run that failed")
    .action((options, command) =>
      (options.output ? lazily(() => import("./commands/output.js"), "output") : lazily(watching, "log"))(command),
    );
  reporting("check", "do one watchdog pass; exit 1 if anything is wrong", "check --dir /srv/blog").action(
    lazily(() => import("./commands/check.js"), "check"),
  );
  reporting("jobs", "list the jobs and how they are set up", "jobs").action(
    lazily(() => import("./commands/jobs.js"), "jobs"),
  );
  reporting("schedule <expression>", "explain a cron expression", 'schedule "40 7 * * MON-FRI" --tz Europe/Berlin')
    .option("--tz <zone>", "the time zone", "UTC")
    .option("--after <time>", "start after this ISO time (default: now)")
    .option("--count <number>", "how many times", wholeNumber, 5)
    .action(lazily(() => import("./commands/jobs.js"), "schedule"));

  root.commandsGroup("Trust:");
  reporting("eval <file>", "measure the checks on labelled rows", "eval rows.jsonl --model none")
    .option("--model <model>", "the checking model, or none for the code check alone (default: the site's)")
    .action(lazily(() => import("./commands/eval.js"), "evaluate"));
  add("export <folder>", "write everything as a working local site", "export backup --env prod").action(
    lazily(moving, "exportSite"),
  );
  add("import <folder>", "copy a local site into this one", "import blog --env prod").action(
    lazily(moving, "importSite"),
  );
  return root;
}
