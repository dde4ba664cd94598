const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** Text for an HTML element, or for an attribute in double quotes. */
export function escapeText(text: string): string {
  // Most text has none of these, and testing is faster than replacing.
  if (!/[&<>"]/.test(text)) return text;
  return text.replace(/[&<>"]/g, (character) => ENTITIES[character] ?? "");
}

/** XML has no way to write most control characters, so those are dropped. */
export const escapeXml = (text: string): string => escapeText(text).replace(/[^\t\n\r -\ufffd]/g, "");

/** JSON for a `<script>` element. With no angle brackets, no text in it can end the element. */
export const jsonForScript = (value: object): string =>
  JSON.stringify(value).replaceAll("<", "\\u003c").replaceAll(">", "\\u003e");
