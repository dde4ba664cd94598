// A page is read as a desktop screen shows it, in light mode.

const SCREEN_WIDTH = 1280;
const PIXELS_PER_EM = 16;

/** (max-width: 600px) */
const WIDTH_LIMIT = /^\((min|max)-(?:device-)?width:([\d.]+)(px|r?em)\)$/;
/** (width >= 40rem) */
const WIDTH_RANGE = /^\(width([<>])=?([\d.]+)(px|r?em)\)$/;
const ALWAYS = /^(|all|screen|\(prefers-color-scheme:light\)|\(orientation:landscape\)|\(hover(:hover)?\))$/;

function holds(condition: string): boolean {
  const [, bound, amount, unit] = WIDTH_LIMIT.exec(condition) ?? WIDTH_RANGE.exec(condition) ?? [];
  if (!bound) return ALWAYS.test(condition);
  const pixels = Number(amount) * (unit === "px" ? 1 : PIXELS_PER_EM);
  return bound === "min" || bound === ">" ? SCREEN_WIDTH >= pixels : SCREEN_WIDTH <= pixels;
}

/** Whether the rules under a list of media queries apply. */
export function appliesOnScreen(queries: string): boolean {
  return queries
    .toLowerCase()
    .split(",")
    .some((query) => {
      const words = query.trim();
      const conditions = words.replace(/^(not|only)\s/, "").split(/\band\b/);
      const met = conditions.every((condition) => holds(condition.replace(/\s/g, "")));
      return /^not\s/.test(words) ? !met : met;
    });
}
