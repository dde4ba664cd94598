// The Symbol font puts Greek letters and signs where other fonts have ASCII: its "m" is the μ of "5 μg".
const KEYS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ\xa3\xa5\xac\xae\xb3\xb4\xb7\xb8\xb9\xbb\xd2\xd3\xd4";
const SHOWN = "αβχδεφγηιϕκλμνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ≤∞←→≥×•÷≠≈®©™";

/** What text in the Symbol font shows. Word may store its characters with U+F000 added to their codes. */
export const inSymbolFont = (text: string): string =>
  text.replace(/[A-Za-z\xa3-\xff\uf020-\uf0ff]/g, (character) => {
    const key = String.fromCharCode(character.charCodeAt(0) & 0xff);
    return SHOWN[KEYS.indexOf(key)] ?? key;
  });
