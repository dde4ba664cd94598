// Finds the words that say what a picture shows.
import { anyOf } from "../../platform/patterns.js";
import { normalise } from "../read/decode.js";
import { escapeText } from "../read/escape.js";
import type { Place } from "./places.js";

const LONGEST = 300;

const SAYS_NOTHING = anyOf(
  {
    fileName: /\.(png|jpe?g|gif|webp|avif|heic|bmp|tiff?|svg|emf|wmf)(@\S+)?$/, // IMG_2041.jpg
    pathOrAddress: /^([a-z]:\\|\\\\|~?\/\S+\/|(https?|file|cid):)/, // C:\Users\ann\Desktop\pears
    defaultName: /^(inline )?(picture|image|img|dsc|photo|graphic|grafik|bild|imagen|рисунок)[\s_\d-]*$/, // Picture 3
    pastedByNoteApp: /^(pasted image|screenshot|screen shot) \d[\d\s.:at-]*([ap]m)?$/, // Pasted image 20240301
    officeInEnglish: /description (automatically )?generated|generated with \w+( \w+)? confidence|AI-generated content/,
    officeInGerman: /automatisch generierte beschreibung|KI-generierte inhalte/,
    officeInFrench: /description générée automatiquement|contenu généré par l.IA/,
    officeInSpanish: /descripción generada automáticamente|contenido generado por IA/,
    officeInRussian: /автоматически созданное описание|созданное искусственным интеллектом/,
    officeInOthers:
      /generata automaticamente|gerada automaticamente|automatisch gegenereerde|自動的に生成|描述已自动生成/,
  },
  "iu",
);

/** "Figure 2", "Abb. 3" or "Photo:" */
const CAPTION_LABEL =
  /^(fig(ure|ura)?|photo|foto|picture|image|imagen|illustration|screenshot|abb(ildung)?|bild|рис(унок)?|фото|شکل|تصویر|図|图)\.? ?(\p{Nd}+([.-]\p{Nd}+)* ?([.:：–—-]|$)|[:：]) ?/iu;
/** "Figure 2 The old pier", but not "Figure 2 shows the pier". */
const NUMBER_BEFORE_CAPITAL = /^(\S+ \p{Nd}+) (?=\p{Lu})/u;

function captionIn(line: string): string {
  const punctuated = line.replace(NUMBER_BEFORE_CAPITAL, "$1: ");
  return CAPTION_LABEL.test(punctuated) ? punctuated.replace(CAPTION_LABEL, "") : "";
}

function shortened(text: string): string {
  if (text.length <= LONGEST) return text;
  const start = [...text.slice(0, LONGEST + 1)].slice(0, -1).join("");
  // Half a word or figure could say something else.
  return `${start.replace(/ \S*$/, "")}…`;
}

/** The source's own description, or else the caption, or else the heading above. It may be empty. */
export function describe(given: string, { lineBelow, heading }: Place): string {
  const own = normalise(given).replace(/\s+/g, " ").trim();
  const isUseful = own !== "" && !SAYS_NOTHING.test(own);
  return shortened(isUseful ? own : captionIn(lineBelow) || heading);
}

/** As it can stand between a picture's brackets, also in a table's cell. */
export const escapeDescription = (description: string): string =>
  escapeText(description, new Set()).replace(/[[\]|]/g, "\\$&");
