/** A URL's path as `[words](path)` can hold it. URLs leave these signs as they are, but Markdown or a table acts on them. */
export const safeInMarkdown = (encodedPath: string): string =>
  encodedPath.replace(/[()[\]'*!|&]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);
