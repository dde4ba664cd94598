// What other parts need to show an article as the site will. Put `previewArticle` in a `<main>`, on a page whose
// `<html>` has the site's `lang` and `dir`.

export { directionOf } from "../../../content/words.js";
export { CONTENT_SECURITY_POLICY } from "../csp.js";
export { previewArticle } from "./article.js";
export { escapeText } from "./escape.js";
export { STYLESHEET, stylesheetFor } from "./style.js";
