/**
 * One pattern that matches wherever any of `patterns` does, trying them in order. Their names are for the reader.
 * Only `flags` count, not those of the single patterns.
 */
export function anyOf(patterns: Record<string, RegExp>, flags = ""): RegExp {
  const sources = Object.values(patterns).map((pattern) => pattern.source);
  return new RegExp(sources.join("|"), flags);
}
