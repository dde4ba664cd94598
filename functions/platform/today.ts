import type { Platform } from "./seams.js";
import { localDate } from "./time.js";

/** `YYYY-MM-DD` in the site's time zone. */
export const today = ({ settings, now }: Pick<Platform, "settings" | "now">): string =>
  localDate(now(), settings.schedule.timeZone);
