import { oneOf } from "../../platform/patterns.js";
import { phrases, wordsOf } from "./pattern.js";

// Sentences in which a text says of itself that it is not to be published. They match the result of `wordsOf`, for a
// sentence or one clause of it. A how-to says "don't share your password", so most need "this" or no object at all.

const THIS_DOCUMENT =
  "(?:this|these|the following|the attached) (?:e ?mail|message|document|memo|file|note|report|presentation|draft|briefing|(?:price )?list|plan|offer|proposal|contract|letter|communication|information|info|paper|deck|material|call|conversation|meeting|part|bit|section|detail|figure|number|story|one)s?";
const THIS = oneOf(
  THIS_DOCUMENT,
  "(?:(?:any|all) of |all )?(?:this|these|the following|the above|the below|what follows)",
);
const SPREAD = "(?:publish|post|share|blog(?: about)?|write about|quote|circulate|distribute|forward|disclose|mention)";
const DO_NOT =
  "(?:do not|don ?t|never|(?:must|should|can) ?not|(?:mustn|shouldn|can) ?t|not to|let s not|rather you did(?:n ?t| not))(?: ever)?";
const ON_THE_SITE = "(?:go|end up|appear) on (?:the|our|your) (?:blog|website|site)";
/** What may follow "this" if it is the object, and not the start of "this folder". */
const OBJECT_ENDS =
  "(?=$| (?:yet|just|until|till|before|with|to|outside|anywhere|publicly|externally|online|on|in|for|please|under|at|or|and|as|because)\\b)";

const ENGLISH = [
  // Please don't publish this yet
  `${DO_NOT} ${SPREAD}(?: or ${SPREAD})? (?:${THIS}|any of it)${OBJECT_ENDS}`,
  `(?:^|please |pls )(?:do not|don ?t) (?:publish|blog|circulate)(?: it)?(?: (?:just )?yet| (?:until|before) .*| please| anywhere)?$`,
  `(?:please|pls) (?:do not|don ?t) ${SPREAD}(?: it)?(?: yet| publicly| externally| further| (?:until|before|outside) .*)?$`,
  `${DO_NOT} (?:put|use) ${THIS} (?:on|in) (?:the|our|your|a) (?:blog|website|site|post|article)`,
  `${DO_NOT} (?:make ${THIS} public|quote me)`,
  // This must not be published
  `${THIS} (?:(?:must|should|can) ?not|(?:mustn|shouldn|can) ?t|(?:is|are) not to) (?:be (?:published|shared|made public)|go (?:public|online)|${ON_THE_SITE})`,
  `${DO_NOT} (?:have|let) ${THIS} ${ON_THE_SITE}`,
  `${DO_NOT} publish (?:the (?:bit|part|section)s?|anything) (?:about|on|where)`,
  "not for (?:publication|publishing|(?:the |our )?(?:blog|website)|attribution)",
  "off the record(?! (?:player|label|book|shelf|button|messaging|attempt|pace)s?\\b)",
  "(?:under|covered by|subject to) (?:(?:an?|the|our|their|strict) ){0,2}(?:nda|non ?disclosure|embargo)",
  // This is confidential
  `${THIS_DOCUMENT}(?: (?:and|including|together with)(?: \\S+){1,7}?)? (?:is|are|remains?|contains?|may contain|may be) (?:(?:strictly|highly|private|privileged|proprietary|legally|and|or|classified|as|information that is|intended) ){0,5}(?:confidential|for internal use|internal(?: only|$)|not for distribution)`,
  `${THIS} (?:is|are|stays|remains) (?:(?:all|still|strictly|highly|very) ){0,2}(?:confidential(?! computing)|not public yet|not yet public)`,
  `(?:keep|treat) ${THIS} (?:as )?(?:strictly )?(?:confidential|internal$|quiet$|to yourself|under wraps|between (?:us|ourselves))`,
  `please keep ${THIS} private`,
  "(?:stays?|remains?|just|strictly) between (?:us|ourselves|you and me)|^between you and me$",
];

const DIESES_DOKUMENT =
  "diese[srn]? (?:e ?mail|mail|nachricht|dokument|datei|notiz|bericht|präsentation|entwurf|information|unterlage|(?:preis)?liste|plan|angebot|vertrag|schreiben|gespräch|text|zahl)(?:e?n|e?s)?";
const DAS = oneOf(DIESES_DOKUMENT, "das(?: hier| alles)?|dies");
const FILLER = "(?:(?:bitte|noch|vorerst|erstmal|aber|also|daher|deshalb) )*";
const NICHT = "(?:nicht|auf keinen fall|keinesfalls)";

const GERMAN = [
  // Das bitte noch nicht veröffentlichen
  `^${FILLER}(?:${DAS} )?${FILLER}${NICHT} (?:veröffentlichen|weitergeben|weiterleiten|weitersagen|posten|zitieren)`,
  `^${FILLER}(?:${DAS} )?${FILLER}${NICHT} (?:teilen$|(?:in den|ins|auf den) blog)`,
  `(?:veröffentlich|teil|post)(?:e|e?t|en sie) ${DAS} ${FILLER}${NICHT}`,
  `(?:gib|gebt|geben sie) ${DAS} ${FILLER}${NICHT} weiter`,
  `${DAS} (?:darf|soll|sollte|dürfen|sollen) ${FILLER}${NICHT} (?:veröffentlicht|weitergegeben|nach außen)`,
  "nicht (?:zur|für die) veröffentlichung",
  "unter (?:(?:einer?|einem|dem|der|die|das) )?(?:nda|geheimhaltung|geheimhaltungsvereinbarung)",
  // Dieses Dokument ist vertraulich
  `${DIESES_DOKUMENT}(?: (?:und|einschließlich)(?: \\S+){1,5}?)? (?:ist|sind|enthält|enthalten|kann) (?:(?:streng|möglicherweise|als) ){0,2}(?:vertraulich\\w*|intern$|(?:nur|ausschließlich) (?:für den|zum) internen)`,
  `${DAS} (?:ist|bleibt) (?:(?:noch|streng|alles) ){0,2}vertraulich`,
  `(?:^|bitte )(?:${DAS} )?(?:streng )?vertraulich (?:zu )?behandeln`,
  "bleibt (?:bitte |aber )?unter uns|(?:unter uns|im vertrauen) gesagt",
];

const CECI =
  "(?:ceci|cela|ça|tout (?:ceci|cela|ça)|ce (?:document|message|mail|courriel|texte|compte rendu)|cette note|ces informations)";

const FRENCH = [
  // Merci de ne pas publier ceci
  `(?:^|merci de |prière de |veuillez |à )ne (?:pas|rien) (?:encore )?(?:le |la )?(?:publier|diffuser|partager|divulguer)(?: ${CECI})?(?=$| (?:pour|avant|svp|s il|à l|en dehors|tout de suite))`,
  `ne (?:pas mettre|met(?:s|tez) pas) ${CECI} (?:sur le (?:blog|site)|en ligne)`,
  `ne (?:publie|diffuse|partage|divulgue)z? (?:surtout )?pas (?:encore )?${CECI}`,
  "^(?:s il (?:te|vous) plaît )?ne (?:le |la )?(?:publie|diffuse)z? (?:pas|rien)(?: encore| pour l instant| pour le moment)?$",
  `(?:${CECI}|c) (?:est|sont|reste) (?:(?:strictement|encore|très) )?confidentiel(?:le)?s?`,
  `${CECI} ne doi(?:ven)?t pas être (?:publié|diffusé)e?s?`,
  "sous (?:nda|embargo|(?:un )?(?:accord|clause) de (?:confidentialité|non divulgation))",
  "hors micro|^en off|(?:dit|c est) en off|à titre confidentiel|(?:reste|rester) entre nous|^entre nous$",
];

const ESTO = "(?:(?:nada de |todo )?esto|este (?:documento|mensaje|correo|texto|informe)|esta (?:nota|información))";

const SPANISH = [
  // Por favor, no publiques esto todavía
  `no (?:publicar|difundir|compartir|divulgar|publiqu(?:es|e|en|éis)|(?:difund|compart)(?:as|a|an|áis)|divulgu(?:es|e|en)) (?:todavía |aún )?${ESTO}`,
  "^(?:por favor )?(?:todavía |aún )?no (?:lo )?(?:publicar(?:lo)?|publiqu(?:es|e|en|éis)|difund(?:ir|as|a|an))(?: nada)?(?: todavía| aún| por ahora| por favor| hasta .*)?$",
  "^por favor no (?:lo )?compart(?:ir|as|a|an)$",
  `${ESTO} (?:es|son) (?:(?:estrictamente|todavía|muy|información) )?confidencial`,
  `${ESTO} no (?:se (?:debe|puede) publicar|debe (?:publicarse|ser publicad[oa])|es para (?:publicar|el blog|la web))`,
  "bajo (?:un )?(?:nda|embargo|acuerdo de (?:confidencialidad|no divulgación))",
  "^extraoficialmente|fuera de (?:registro|micrófono)|qued[ea] entre nosotr[oa]s",
];

const ETO = "(?:это(?: письмо| сообщение)?|этого|эту (?:информацию|заметку)|этот (?:документ|текст)|эти данные)";
const NE_PUBLIKUJTE =
  "не (?:надо |нужно )?(?:публик|распростран|пересыл|разглаш|выкладыв)(?:уй|яй|ай|овать|ять|ать)(?:те)?";

const RUSSIAN = [
  // Пожалуйста, пока не публикуйте это
  `${NE_PUBLIKUJTE} (?:пока )?${ETO}(?=$| (?:пока|пожалуйста|до|нигде|никому|в|на)(?: |$))`,
  `${ETO} (?:пока |пожалуйста )*(?:${NE_PUBLIKUJTE}|(?:нельзя публиковать|публиковать нельзя))`,
  `^(?:пожалуйста |прошу |просьба |пока )*${NE_PUBLIKUJTE}(?: пока| пожалуйста| до .*)?$`,
  "не для (?:печати|публикации|протокола)|не под запись",
  "под (?:nda|нда|соглашением о неразглашении)",
  "(?:это|эта информация|этот документ) (?:строго )?конфиденциал(?:ьно|ьна|ен|ьная информация)",
  "(?:строго|только|это|останется) между нами",
];

const IN = "(?:اینو|این(?: (?:مطلب|متن|سند|نامه|اطلاعات|موضوع|یادداشت|پیام))?(?: را| رو)?)";

const PERSIAN = [
  // لطفا این را فعلا منتشر نکنید
  `(?:^|لطفا |${IN} )(?:(?:فعلا|هنوز|لطفا|جایی) )*(?:منتشر|پخش) (?:نکن|نکنید|نکنین|نشود|نشه)`,
  `(?:^|لطفا |${IN} )(?:(?:فعلا|لطفا|با کسی) )*به اشتراک (?:نگذار|نگذارید)`,
  `${IN} (?:کاملا )?محرمانه (?:است|هست|اند|هستند)`,
  "بین خودمان (?:بماند|باشد)|بین خودمون (?:بمونه|باشه)|برای انتشار نیست",
  "تحت (?:nda|(?:قرارداد|توافق ?نامه) (?:عدم افشا|محرمانگی))",
];

/**
 * Each language's phrases, with a cue: parts of words of which every phrase has one. Compiling all of the phrases takes
 * a sixth of a whole run, and most sources hold no cue.
 */
const LANGUAGES = [
  {
    cue: "publish|post|shar|blog|write about|quot|circulat|distribut|forward|disclos|mention|public|online|site|article|attribution|the record|nda\\b|embargo|confidential|internal|private|quiet|yourself|wraps|between",
    requests: ENGLISH,
  },
  { cue: "nicht|keine[ns]|unter |vertrau|intern", requests: GERMAN },
  { cue: "\\bne |confidenti|sous |hors micro|en off|entre nous", requests: FRENCH },
  {
    cue: "\\bno (?:lo|se|es|debe|publi|difund|compart|divulg)|confidencial|bajo |extraoficial|fuera de|entre nosotr",
    requests: SPANISH,
  },
  { cue: "[а-я]", requests: RUSSIAN },
  { cue: "[ا-ی]", requests: PERSIAN },
].map(({ cue, requests }) => ({
  cue: phrases(cue),
  // One large pattern takes longer to compile than its parts do.
  requests: requests.map((request) => phrases(`(?<!\\S)(?:${request})(?!\\S)`)),
}));

function isRequest(words: string): boolean {
  return LANGUAGES.some(({ cue, requests }) => cue.test(words) && requests.some((request) => request.test(words)));
}

const SENTENCE_END = /[.!?؟;:|]/;
const CLAUSE_END = /[,،()[\]—"“”„«»]| - /;

/** The words with which a line asks not to be published, if it does. */
export function requestIn(line: string): string | undefined {
  for (const sentence of line.split(SENTENCE_END)) {
    const readings = new Set([...sentence.split(CLAUSE_END), sentence]);
    const request = [...readings].find((reading) => isRequest(wordsOf(reading)));
    if (request) return request;
  }
  return undefined;
}
