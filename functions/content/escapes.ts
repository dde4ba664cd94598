const ESCAPED_PUNCTUATION = /\\([!-/:-@[-`{-~])/g;

/** Markdown without the backslashes that keep punctuation from being markup. */
export const withoutEscapes = (markdown: string): string => markdown.replace(ESCAPED_PUNCTUATION, "$1");
