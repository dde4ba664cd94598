import { spawnSync } from "node:child_process";

/** Runs a whole process under GNU time. Gives its seconds, those of CPU, its peak memory in MiB and its standard output. */
export function measure(...command) {
  const start = performance.now();
  const { status, stdout, stderr, error } = spawnSync("time", ["-f", "%M %U %S", ...command], { encoding: "utf8" });
  const seconds = (performance.now() - start) / 1000;
  if (error) throw new Error("The benchmark needs GNU time on PATH.", { cause: error });
  const [kibibytes, user, system] = stderr.trim().split("\n").at(-1).split(" ").map(Number);
  return { status, stdout, stderr, seconds, cpuSeconds: user + system, memory: kibibytes / 1024 };
}

/** As `measure`, for a command that must succeed. */
export function succeed(...command) {
  const result = measure(...command);
  if (result.status !== 0) throw new Error(`${command.join(" ")} failed:\n${result.stdout}${result.stderr}`);
  return result;
}

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/** Runs the contenders in turn, `rounds` times over, and gives each one's medians. */
export function alternate(rounds, ...contenders) {
  const results = Array.from({ length: rounds }, (_, round) => contenders.map((run) => run(round)));
  return contenders.map((_, index) => ({
    seconds: median(results.map((round) => round[index].seconds)),
    cpuSeconds: median(results.map((round) => round[index].cpuSeconds)),
    memory: median(results.map((round) => round[index].memory)),
  }));
}
