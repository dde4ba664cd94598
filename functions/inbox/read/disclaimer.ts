// A firm's mail server adds its legal disclaimer to every mail. It says nothing of this one, so it is no mark.

/** Any of these phrases, also where a mail wraps or quotes them. */
const wording = (...patterns: string[]) => new RegExp(patterns.join("|").replaceAll(" ", "[\\s>]+"), "iu");

/** It speaks of a mail. "This proposal is confidential" is meant, and stays. */
const THIS_MAIL = wording(
  "(?:this|the information in this) (?:electronic )?(?:e-?mail|mail|message|communication|transmission)",
  "diese[rn]? (?:e-?mail|mail|nachricht|mitteilung)",
  "ce (?:message|courriel|mail|e-?mail)|cet e-?mail",
  "este (?:mensaje|correo|e-?mail)",
  "(?:это|данное|настоящее|этом|данном) (?:электронно[ем] )?(?:сообщени[еи]|письм[ое])",
  "این (?:ایمیل|پیام|نامه الکترونیکی)",
);

/** Wording that only boilerplate has: it does not know who is reading, or what the mail holds. */
const FORMULA = wording(
  "(?:intended|named|designated) (?:recipient|addressee)|the addressee|to whom (?:it is|they are) addressed",
  "received (?:\\S+ ){1,4}(?:in error|by mistake)|may (?:contain|be) (?:\\S+ ){0,4}(?:confidential|privileged)",
  "(?:and|including) any (?:files|attachments)",
  "(?:richtige|beabsichtigte|vorgesehene)n? (?:adressat|empfänger)|(?:irrtümlich|versehentlich) erhalten",
  "kann (?:\\S+ ){0,2}vertrauliche",
  "destinataires?|reçu (?:\\S+ ){0,3}par erreur|peu(?:ven)?t contenir",
  "destinatarios?|recibido (?:\\S+ ){0,3}por error|puede contener",
  "адресат|получили (?:\\S+ ){0,3}по ошибке|мо(?:жет|гут) содержать",
  "گیرنده|اشتباه",
);

const OPENING = new RegExp(`${THIS_MAIL.source}|${FORMULA.source}`, "iu");

const LEGAL_MATTER = wording("confiden|privileged|vertraulich|конфиденциал|محرمانه");

/** What the other sentences of a disclaimer are about. */
const SMALL_PRINT = wording(
  "unauthori[sz]ed|prohibited|unlawful|the sender|notify|delete|destroy|viruses|liability|opinions|disclos",
  "absender|unbefugt|unerlaubt|nicht gestattet|untersagt|löschen|vernichten|haftung",
  "expéditeur|non autorisée|interdite?|détruire|supprimer|responsabilité",
  "remitente|no autorizad|prohibid|elimin|destru",
  "отправител|запрещ|удалите",
  "فرستنده|ممنوع|حذف",
);

/** The heading above one, on a line of its own. */
const HEADING =
  /^[\W_]*(?:(?:legal |e-?mail )?disclaimer|confidentiality(?: notice| note| statement| warning)?|(?:important|legal) notice|vertraulichkeitshinweis|(?:rechtlicher|wichtiger) hinweis|avis de confidentialité|aviso (?:legal|de confidencialidad))[\W_]*$/i;

/** A person's own words, even in the middle of boilerplate. */
const OWN_REQUEST = wording(
  "don['’]t|publish|blog|off the record|\\bnda\\b|veröffentlichen|publier|publicar|публик|منتشر",
);

const LONGEST = 3000;
const SENTENCE_GAP = /(?<=[\p{L})]{2}[.!?؟][*_]{0,2}\s)/u;

const isDisclaimer = (paragraph: string) =>
  paragraph.length <= LONGEST &&
  LEGAL_MATTER.test(paragraph) &&
  THIS_MAIL.test(paragraph) &&
  FORMULA.test(paragraph) &&
  !/^\s*(```|~~~)/m.test(paragraph);

/** The paragraph without its boilerplate. A short mail may run straight into its disclaimer. */
function ownWordsIn(paragraph: string): string {
  const sentences = paragraph.split(SENTENCE_GAP);
  const first = sentences.findIndex((sentence) => OPENING.test(sentence));
  const kept = sentences.map((sentence, index) => {
    const isBoilerplate = OPENING.test(sentence) || SMALL_PRINT.test(sentence);
    if (index < first || !isBoilerplate || OWN_REQUEST.test(sentence)) return sentence;
    // A signature's lines end in no full stop, so they are part of the first sentence.
    const opening = index === first ? sentence.slice(0, sentence.search(OPENING)) : "";
    return opening.slice(0, opening.lastIndexOf("\n") + 1);
  });
  const lines = kept.join("").trimEnd().split("\n");
  return lines.filter((line) => !HEADING.test(line)).join("\n");
}

/**
 * A text without a mail's legal disclaimer. A thread has one under each mail. In other documents only the end is
 * looked at, since one further up is probably what the text is about.
 */
export function withoutDisclaimers(text: string, where: "anywhere" | "at the end"): string {
  if (!LEGAL_MATTER.test(text)) return text;
  const paragraphs = text.split(/(?<=\n[ >]*\n)/);
  const lastProse = paragraphs.findLastIndex((paragraph) => paragraph.length > 200 && !isDisclaimer(paragraph));
  const kept: string[] = [];
  for (const [index, paragraph] of paragraphs.entries()) {
    if (!isDisclaimer(paragraph) || (where === "at the end" && index < lastProse)) {
      kept.push(paragraph);
      continue;
    }
    while (HEADING.test(kept.at(-1)?.trim() ?? "") || /^[\s\\_*=-]+$/.test(kept.at(-1) ?? "")) kept.pop();
    const own = ownWordsIn(paragraph);
    if (/[\p{L}\p{N}]/u.test(own)) kept.push(`${own}\n\n`);
  }
  return kept.join("");
}
