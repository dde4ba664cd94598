// The day on which a page says it was published.
import { dayOf } from "../dates.js";
import { type Element, find, textIn } from "../tree.js";

const DATE_PROPERTY =
  /^((og:)?article:published_time|datePublished|date|pubdate|publish[-_]?date|dc(terms)?\.(date|issued|date\.issued))$/i;
const IN_LINKED_DATA = /"datePublished"\s*:\s*"([^"]{10,40})"/g;
const ISO_DAY = /^\s*(\d{4})-(\d\d)-(\d\d)(?!\d)/;

function namesDate({ attributes }: Element): boolean {
  return (
    "pubdate" in attributes || DATE_PROPERTY.test(attributes.property ?? attributes.itemprop ?? attributes.name ?? "")
  );
}

function dayIn(written = ""): string[] {
  const [, year, month, day] = ISO_DAY.exec(written) ?? [];
  return [dayOf(Number(year), Number(month), Number(day))].filter((one) => one !== undefined);
}

/** Comments and other articles on the page have dates too, so one counts only if the others of its kind agree. */
export function publicationDateOf(page: Element): string | undefined {
  const inTags = (name: string, attribute: string) =>
    find(page, name)
      .filter(namesDate)
      .map(({ attributes }) => attributes[attribute]);
  const inLinkedData = find(page, "script")
    .filter(({ attributes }) => attributes.type === "application/ld+json")
    .flatMap((script) => [...textIn(script).matchAll(IN_LINKED_DATA)].map(([, written]) => written));
  const kinds = [inTags("meta", "content"), inLinkedData, inTags("time", "datetime")];
  return kinds.map((dates) => [...new Set(dates.flatMap(dayIn))]).find((days) => days.length === 1)?.[0];
}
