import cronstrue from "cronstrue";
import { parseCron } from "./cron.js";

/** The schedule in English, such as "At 07:40, Monday through Friday (Europe/Berlin)". */
export function describeCron(expression: string, timeZone: string): string {
  // Scheduler's form has one weekday numbering. The leading seconds keep its last field from being misread.
  const fields = `0 ${parseCron(expression, timeZone).scheduler.slice("cron(".length, -1)}`;
  const words = cronstrue.toString(fields, { use24HourTimeFormat: true, dayOfWeekStartIndexZero: false });
  return `${words}${/^At [\d:, and]+$/.test(words) ? ", every day" : ""} (${timeZone})`;
}
