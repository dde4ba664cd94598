/** Standard output is for results alone. */
export const print = (text: string): void => void process.stdout.write(`${text}\n`);

const onTerminal = () => process.stderr.isTTY === true;
let progressShown = false;

/** One line that the next replaces, on a terminal only. Empty text clears it. */
export function progress(text: string): void {
  if (onTerminal() && (text || progressShown))
    process.stderr.write(`\r\x1b[K${text.slice(0, (process.stderr.columns || 80) - 1)}`);
  progressShown = text !== "";
}

/** Text from sources and models must not steer the terminal. */
const printable = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, " ");

/** JSON itself escapes only the control characters below the space. */
const printableJson = (data: unknown): string =>
  JSON.stringify(data, undefined, 2).replace(/[\x7f-\x9f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`);

export function tell(text: string): void {
  progress("");
  process.stderr.write(`${printable(text)}\n`);
}

/** JSON lines for a journal or a log file, and plain words for a person. */
export function writeLog(line: string): void {
  if (!onTerminal()) {
    process.stderr.write(`${line}\n`);
    return;
  }
  const { level, message, outcome, status } = JSON.parse(line);
  if (level === "INFO" || status === "error") progress(outcome ? "" : `${printable(message)}…`);
  else tell(message);
}

export function table(rows: string[][]): string {
  const widths = rows.reduce<number[]>(
    (most, row) => row.map((cell, column) => Math.max(cell.length, most[column] ?? 0)),
    [],
  );
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}

/** Prints a command's result as JSON, or else in words. */
export function report({ json }: { json?: boolean }, data: unknown, words: () => string): void {
  progress("");
  print(json ? printableJson(data) : printable(words()));
}

/** Prints a run's one line, which also decides the exit code. */
export function printOutcome(line: string): void {
  progress("");
  print(line);
  if (line.startsWith("[failed]")) process.exitCode = 1;
}
