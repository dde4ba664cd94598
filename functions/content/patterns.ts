/** One pattern that matches what any of these do, trying them in order. Their own flags are replaced by `flags`. */
export function anyOf(patterns: RegExp[], flags = ""): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"), flags);
}
