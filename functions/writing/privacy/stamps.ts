import { oneOf } from "../../platform/patterns.js";

// What is stamped on a document. These match the result of `wordsOf`, so "don't" is "don t".

const ENGLISH = [
  "(?:(?:strictly|highly|company|commercial(?:ly)?|business|client|draft|internal|private|privileged|proprietary|personal) (?:and |& )?){0,3}confidential(?: (?:and |& )?(?:proprietary|privileged|internal|draft|document|information|memo(?:randum)?(?: to \\S+)?))?",
  "(?:commercial |strictly )in confidence|(?:company|status) internal|strictly (?:internal|private)",
  "(?:for )?(?:internal|official|staff) (?:use |distribution |circulation |purposes )?only",
  "for internal (?:use|distribution)|internal use",
  "internal (?:document|memo(?:randum)?|draft|note)|off the record|for your eyes only|attorney client privileged?",
  "(?:please )?(?:do not|don t) (?:distribute|forward|publish|post|circulate|share)(?: this)?(?: externally| outside(?: \\S+){1,3})?",
  "not for (?:publication|distribution|circulation|(?:public|external) (?:release|distribution|use))",
  "embargoed(?: until(?: \\S+){1,6})?|under (?:nda|embargo)",
  "tlp (?:red|amber|green)(?: strict)?",
];

const GERMAN = [
  "(?:(?:streng|persönlich|privat|intern|entwurf) (?:und |& )?){0,2}(?:firmen)?vertraulich(?:es dokument)?|streng geheim",
  "sperrfrist|(?:interne|vertrauliche)[rs]? (?:mitteilung|vermerk|notiz|informationen?)",
  "(?:nur |ausschließlich )?(?:für den|zum|zur|für die|für) internen? (?:gebrauch|verwendung|nutzung|information|zwecke)(?: bestimmt)?",
  "nur (?:intern|für den dienstgebrauch)|vs nfd|verschlusssache|internes dokument|(?:firmen|betriebs|unternehmens)intern",
  "nicht (?:zur|für die) (?:veröffentlichung|weitergabe|öffentlichkeit)(?: bestimmt)?",
  "(?:bitte )?nicht (?:weitergeben|weiterleiten|veröffentlichen)",
];

const FRENCH = [
  "(?:(?:strictement|très|hautement|document|note|privé et|personnel et) ){0,2}confidentiel(?:le)?",
  "(?:(?:réservé )?(?:à|pour) (?:un )?)?usage (?:strictement )?interne(?: uniquement| seulement)?",
  "(?:document|note) interne|diffusion (?:restreinte|interne|interdite)|secret défense",
  "(?:à )?ne pas (?:diffuser|publier|divulguer)|sous embargo",
];

const SPANISH = [
  "(?:(?:estrictamente|altamente|documento|información|privado y|personal y) ){0,2}confidencial",
  "(?:(?:solo|exclusivamente) )?(?:para |de )?uso (?:exclusivamente )?interno(?: exclusivamente| únicamente)?",
  "documento interno|nota interna|difusión (?:restringida|limitada)|alto secreto",
  "no (?:publicar|difundir|divulgar|distribuir)|prohibida su (?:difusión|publicación|divulgación)|bajo embargo",
];

const RUSSIAN = [
  "(?:строго )?конфиденциально|конфиденциальная информация|(?:совершенно )?секретно|коммерческая тайна",
  "не для (?:публикации|распространения|печати)",
  "(?:только )?для (?:служебного|внутреннего) (?:пользования|использования)",
];

const PERSIAN = ["(?:خیلی |کاملا |فوق )?محرمانه|(?:فقط )?برای استفاده داخلی|غیر ?قابل انتشار|به ?کلی سری"];

/** Phrases that are a mark wherever they stand on their own. */
export const STAMP = oneOf(...ENGLISH, ...GERMAN, ...FRENCH, ...SPANISH, ...RUSSIAN, ...PERSIAN);

/** Words with everyday meanings too, as in "Storage: internal". */
export const AMBIGUOUS_STAMP = oneOf(
  "internal|private|restricted|(?:top )?secret",
  "intern|privat|geheim",
  "interne|privée?",
  "interno|privado|secreto",
  "приватное?|личное",
  "خصوصی",
);

/** What stands before a stamp on a form, as in "Classification: Internal". */
export const STAMP_LABEL = oneOf(
  "classification|classified|sensitivity|confidentiality|visibility",
  "klassifizierung|einstufung|vertraulichkeit(?:sstufe)?|schutzklasse",
  "confidentialité|clasificación|confidencialidad|гриф",
);
