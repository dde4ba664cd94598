const any = (...phrases: string[]) => `(?:${phrases.join("|")})`;
const whole = (pattern: string) => new RegExp(`^${pattern}$`, "i");

/** Phrases that are a mark wherever they stand on their own. */
const PLAIN = any(
  "(?:(?:strictly|highly|company|commercial(?:ly)?|business|client|draft|internal|private|privileged|proprietary|personal) (?:and |& )?){0,3}confidential(?: (?:and |& )?(?:proprietary|privileged|internal|draft|document|information|memo(?:randum)?(?: to \\S+)?))?",
  "(?:commercial |strictly )in confidence|(?:company|status) internal|strictly (?:internal|private)",
  "(?:for )?(?:internal|official|staff) (?:use |distribution |circulation |purposes )?only|for internal (?:use|distribution)|internal use",
  "internal (?:document|memo(?:randum)?|draft|note)|off the record|for your eyes only|attorney client privileged?",
  "(?:please )?(?:do not|don t) (?:distribute|forward|publish|post|circulate|share)(?: this)?(?: externally| outside(?: \\S+){1,3})?",
  "embargoed(?: until(?: \\S+){1,6})?|sperrfrist|(?:interne|vertrauliche)[rs]? (?:mitteilung|vermerk|notiz|informationen?)",
  "not for (?:publication|distribution|circulation|(?:public|external) (?:release|distribution|use))|under (?:nda|embargo)",
  "tlp (?:red|amber|green)(?: strict)?",
  "(?:(?:streng|persönlich|privat|intern|entwurf) (?:und |& )?){0,2}(?:firmen)?vertraulich(?:es dokument)?|streng geheim",
  "(?:nur |ausschließlich )?(?:für den|zum|zur|für die|für) internen? (?:gebrauch|verwendung|nutzung|information|zwecke)(?: bestimmt)?",
  "nur (?:intern|für den dienstgebrauch)|vs nfd|verschlusssache|internes dokument|(?:firmen|betriebs|unternehmens)intern",
  "nicht (?:zur|für die) (?:veröffentlichung|weitergabe|öffentlichkeit)(?: bestimmt)?|(?:bitte )?nicht (?:weitergeben|weiterleiten|veröffentlichen)",
  "(?:строго )?конфиденциально|(?:совершенно )?секретно|коммерческая тайна|не для (?:публикации|распространения)",
  "(?:только )?для (?:служебного|внутреннего) (?:пользования|использования)",
  "(?:خیلی |کاملا |فوق )?محرمانه|فقط برای استفاده داخلی|غیر ?قابل انتشار",
);
/** Words with everyday meanings too, as in "Storage: internal". */
const AMBIGUOUS = any("internal|intern|private|privat|restricted|(?:top )?secret|geheim");
const LABEL = any(
  "classification|classified|sensitivity|confidentiality|visibility|klassifizierung|einstufung|vertraulichkeit(?:sstufe)?|schutzklasse",
);

const isPlain = whole(PLAIN);
const isAmbiguous = whole(AMBIGUOUS);
const isLabelled = new RegExp(`\\b${LABEL}(?: level| label| as)? (?:c\\d )?${any(PLAIN, AMBIGUOUS)}(?: \\d+)?$`, "i");
const endsInMark = /^(?:\p{Lu}[\p{L}&]* |& ){1,4}(?:Confidential|CONFIDENTIAL|Vertraulich|VERTRAULICH)$/u;
const holdsMark = new RegExp(`(?:^| )${PLAIN}(?: |$)`, "i");
const endsName = new RegExp(` ${any(PLAIN, "internal|intern")}(?: v?\\d+| final)*$`, "i");
const SWITCH = /^\s*(confidential|internal|private|vertraulich|intern)\s*[:=]\s*["']?(\w+)/i;

const THIS =
  "(?:this|these|the following|the attached) (?:e ?mail|message|document|memo|file|note|report|presentation|draft|briefing|(?:price )?list|plan|offer|proposal|contract|letter|communication|information|paper|deck|material)s?";
const DIESES =
  "diese[srn]? (?:e ?mail|mail|nachricht|dokument|datei|notiz|bericht|präsentation|entwurf|information|unterlage|(?:preis)?liste|plan|angebot|vertrag|schreiben)(?:e?n|e?s)?";
/** Sentences in which a document says so of itself. */
const DECLARATION = new RegExp(
  any(
    `\\b${THIS}(?: (?:and|including|together with)(?: \\S+){1,7}?)? (?:is|are|remains?|contains?|may contain|may be) (?:(?:strictly|highly|private|privileged|proprietary|legally|and|or|classified|as|information that is|intended) ){0,5}(?:confidential|for internal use|internal(?: only|$)|not for (?:publication|distribution))`,
    `\\b(?:please (?:keep|treat)|^keep|^treat) (?:${THIS}|this|the following) (?:as )?(?:strictly )?(?:confidential|internal$)`,
    `\\b${DIESES}(?: (?:und|einschließlich)(?: \\S+){1,5}?)? (?:ist|sind|enthält|enthalten|kann) (?:(?:streng|möglicherweise|als) ){0,2}(?:vertraulich|intern$|(?:nur|ausschließlich) (?:für den|zum) internen)`,
    "^(?:this is|das ist|dies ist) (?:strictly |streng )?(?:confidential|vertraulich)$",
    "(?:^|\\bbitte )(?:streng )?vertraulich (?:zu )?behandeln",
  ),
  "i",
);

const CANDIDATE =
  /confiden|intern|vertraulich|privat|restricted|secret|geheim|not |nicht |only|under |tlp|nfd|verschluss|dienstgebrauch|don.t|record|privilege|embargo|sperrfrist|конфиденц|секретно|тайна|для |محرمانه|داخلی|انتشار/i;
/** Where a product may be used, as a data sheet says it. */
const PRODUCT_USE = /^(?:use|usage|application|suitable for|location) (?:for )?internal use(?: only)?$/i;
const SEPARATOR = /[|:;,.!\\/()[\]<>•·—©\t]|\s-+\s|\s{3}/;
const wordsOf = (text: string) => text.replace(/[^\p{L}\p{N}&]+/gu, " ").trim();

function isMarked(line: string, place: "text" | "margins" | "name"): boolean {
  const setting = SWITCH.exec(line)?.[2];
  if (setting && /^(true|yes|ja|false|no|nein)$/i.test(setting)) return place === "margins" && /^[tyj]/i.test(setting);
  if (line.split(/[.!?;:]/).some((sentence) => DECLARATION.test(wordsOf(sentence)))) return true;

  const words = wordsOf(line);
  if (PRODUCT_USE.test(words) && /[:|]/.test(line)) return false;
  if (isPlain.test(words) || /^[#\s]*(CONFIDENTIAL|VERTRAULICH) .*\p{Ll}/u.test(line) || isLabelled.test(words))
    return true;
  // A list item, a key in code or a heading below the title that only says "Internal" names a topic.
  if (isAmbiguous.test(words))
    return place !== "text" || !/^\s*([-+]\s|\d+[.)]|##|[a-z]+:)/.test(line) || words === words.toUpperCase();
  // In prose, only the opening of a line can be a mark: elsewhere, commas set off ordinary adjectives.
  const short = place !== "text" || (words.length < 100 && !/\p{Ll}{2}[.?]\s*$/u.test(line));
  const segments = line
    .split(place === "name" ? /[.()[\],]|\s-\s|--/ : SEPARATOR)
    .map(wordsOf)
    .filter(Boolean);
  return segments.some((segment, index) => {
    const capitals = segment === segment.toUpperCase();
    const opens = index === 0 && !/^[^:.!|\])—]*,/.test(line);
    const capitalised = /^\p{Lu}/u.test(segment);
    if (
      isPlain.test(segment) &&
      (capitals || opens || place !== "text" || (short && (capitalised || !line.includes(","))))
    )
      return true;
    if (isLabelled.test(`${segments[index - 1]} ${segment}`) && short) return true;
    if (isAmbiguous.test(segment))
      return place !== "text" || (short && (line.includes(`[${segment}]`) || (capitals && !/^\||[{=]/.test(line))));
    if (place === "name")
      return (
        endsName.test(segment) ||
        /(^| )(CONFIDENTIAL|VERTRAULICH|INTERNAL|INTERN)( |$)/.test(segment) ||
        /^vertraulich /i.test(segment)
      );
    if (place === "margins")
      return (
        endsInMark.test(segment) ||
        isPlain.test(segment.replace(/ (page |seite )?\d.*/i, "")) ||
        (capitals && holdsMark.test(segment))
      );
    return short && !line.startsWith("#") && segment.split(" ").length < 4 && endsInMark.test(segment);
  });
}

/** The number of the first line that marks a document as confidential or internal. */
export function findMark(text: string, place: "text" | "margins" | "name"): number | undefined {
  const index = text.split("\n").findIndex((line) => {
    // Watermarks are often spaced out, letter by letter.
    const closed = line.replace(/(?<!\S)(?:\p{Lu} ){5,20}\p{Lu}(?!\S)/gu, (letters) => letters.replaceAll(" ", ""));
    return CANDIDATE.test(closed) && isMarked(closed, place);
  });
  return index < 0 ? undefined : index + 1;
}
