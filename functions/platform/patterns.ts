/**
 * The source of a pattern that matches any one of these, trying them in order. Only the text of a RegExp is used:
 * the flags are those of the pattern that the result becomes part of.
 */
export function oneOf(...alternatives: (string | RegExp)[]): string {
  const sources = alternatives.map((each) => (typeof each === "string" ? each : each.source));
  return `(?:${sources.join("|")})`;
}

/** The same as a finished pattern. The alternatives may have names, which are only for the reader. */
export function anyOf(alternatives: RegExp[] | Record<string, RegExp>, flags = ""): RegExp {
  return new RegExp(oneOf(...Object.values(alternatives)), flags);
}
