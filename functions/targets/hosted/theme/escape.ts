import { escapeText } from "../../../content/prose/html-text.js";

export { escapeText };

/** XML has no way to write most control characters, so those are dropped. */
export const escapeXml = (text: string): string => escapeText(text).replace(/[^\t\n\r -\ufffd]/g, "");

/** JSON for a `<script>` element. With no angle brackets, no text in it can end the element. */
export const jsonForScript = (value: object): string =>
  JSON.stringify(value).replaceAll("<", "\\u003c").replaceAll(">", "\\u003e");
