#!/usr/bin/env node
// Built as dist/cli/main.js. The whole CLI comes in many files, and finding and linking them takes longer than a short
// job does. So the run of an own command gets the same program as one file, without the site's parts.
import { createRequire } from "node:module";

/** As the units write it. Any other order of the words works too, through the whole CLI. */
const RUNS_A_JOB = /^run (--scheduled )?--job /;
const NEEDS_MORE = /^--env|(^|=)(publish|digest|site-check)$/;

const args = process.argv.slice(2);
const runsOwnCommand = RUNS_A_JOB.test(args.join(" ")) && !args.some((arg) => NEEDS_MORE.test(arg));

if (runsOwnCommand) createRequire(import.meta.url)("./own-command.cjs");
else await import(new URL("whole.js", import.meta.url).href);
