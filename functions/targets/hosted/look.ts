import { offsetAt } from "../../platform/time.js";
import { rendererFingerprint } from "./fingerprint.js";
import { shortHash } from "./short-hash.js";
import type { Theme } from "./theme/theme.js";

const MONTHS = ["01", "02", "03", "04", "05", "06", "07", "08", "09", "10", "11", "12"];
const SAMPLE_DATES = MONTHS.flatMap((month) => [`2026-${month}-01`, `2026-${month}-28`]);
/** Some languages group digits only in longer numbers. */
const SAMPLE_NUMBERS = [1234, 1_234_567_890];

/**
 * What the runtime's locale data makes of this site's dates and numbers. The data's version would be simpler,
 * but it differs between the CLI's Node and Lambda's, even where both render the same pages.
 */
function localeSamples(theme: Theme) {
  return {
    dates: SAMPLE_DATES.map((date) => theme.time(date)),
    numbers: SAMPLE_NUMBERS.map((number) => theme.count("#", number)),
    zoneOffsets: SAMPLE_DATES.map((date) => offsetAt(Date.parse(date), theme.timeZone)),
  };
}

/** A hash of everything that all pages depend on. When it changes, every page is written again. */
export function lookOf(theme: Theme): string {
  const look = {
    renderer: rendererFingerprint(),
    settings: theme.site,
    timeZone: theme.timeZone,
    // An asset's path holds a hash of its content.
    assets: [theme.stylesheet, theme.script, theme.icon, theme.logo, theme.share],
    footerLinks: theme.pages.map(({ slug, title }) => [slug, title]),
    locale: localeSamples(theme),
  };
  return shortHash(JSON.stringify(look));
}
