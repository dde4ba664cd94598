/** `#` stands for a number. The phrases are chosen to need no plural forms. */
const en = {
  archive: "Archive",
  tags: "Tags",
  search: "Search",
  feed: "Feed",
  skip: "Skip to content",
  menu: "Site",
  pages: "About this site",
  more: "More posts",
  latest: "Latest posts",
  allPosts: "All posts",
  older: "Older posts",
  newer: "Newer posts",
  previous: "Previous",
  next: "Next",
  series: "Also in this series:",
  part: "Part #",
  page: "Page #",
  minutes: "# min read",
  empty: "Nothing has been published yet.",
  noTags: "No post has a tag yet.",
  searchHint: "Search titles, summaries and tags",
  results: "Posts found: #",
  searchFailed: "The search could not be loaded. Please try again.",
  needsScript: "Search needs JavaScript. The archive lists every post.",
  notFound: "Page not found",
  notFoundText: "There is no page at this address. It may have been moved or withdrawn.",
  correction: "Correction",
  aiReviewed: "This article was written with AI and reviewed by a person before publication.",
  aiUnreviewed: "This article was written with AI and was not reviewed by a person before publication.",
};

export type Words = typeof en;

const de: Words = {
  archive: "Archiv",
  tags: "Themen",
  search: "Suche",
  feed: "Feed",
  skip: "Zum Inhalt springen",
  menu: "Website",
  pages: "Über diese Website",
  more: "Weitere Beiträge",
  latest: "Neueste Beiträge",
  allPosts: "Alle Beiträge",
  older: "Ältere Beiträge",
  newer: "Neuere Beiträge",
  previous: "Vorheriger Beitrag",
  next: "Nächster Beitrag",
  series: "Auch in dieser Reihe:",
  part: "Teil #",
  page: "Seite #",
  minutes: "# Min. Lesezeit",
  empty: "Hier wurde noch nichts veröffentlicht.",
  noTags: "Hier gibt es noch keine Themen.",
  searchHint: "Titel, Kurzfassungen und Themen durchsuchen",
  results: "Gefundene Beiträge: #",
  searchFailed: "Die Suche konnte nicht geladen werden. Bitte noch einmal versuchen.",
  needsScript: "Die Suche braucht JavaScript. Im Archiv stehen alle Beiträge.",
  notFound: "Seite nicht gefunden",
  notFoundText: "Unter dieser Adresse gibt es keine Seite. Vielleicht wurde sie verschoben oder zurückgezogen.",
  correction: "Korrektur",
  aiReviewed: "Dieser Artikel wurde mit KI geschrieben und vor der Veröffentlichung von einem Menschen geprüft.",
  aiUnreviewed: "Dieser Artikel wurde mit KI geschrieben und vor der Veröffentlichung von keinem Menschen geprüft.",
};

const ru: Words = {
  archive: "Архив",
  tags: "Темы",
  search: "Поиск",
  feed: "Лента",
  skip: "Перейти к содержанию",
  menu: "Сайт",
  pages: "О сайте",
  more: "Другие записи",
  latest: "Последние записи",
  allPosts: "Все записи",
  older: "Более ранние записи",
  newer: "Более новые записи",
  previous: "Предыдущая запись",
  next: "Следующая запись",
  series: "Также в этой серии:",
  part: "Часть #",
  page: "Страница #",
  minutes: "# мин чтения",
  empty: "Здесь пока ничего не опубликовано.",
  noTags: "Тем пока нет.",
  searchHint: "Поиск по заголовкам, описаниям и темам",
  results: "Найдено записей: #",
  searchFailed: "Не удалось загрузить поиск. Попробуйте ещё раз.",
  needsScript: "Для поиска нужен JavaScript. Все записи есть в архиве.",
  notFound: "Страница не найдена",
  notFoundText: "По этому адресу нет страницы. Возможно, её переместили или удалили.",
  correction: "Исправление",
  aiReviewed: "Эта статья написана с помощью ИИ и проверена человеком перед публикацией.",
  aiUnreviewed: "Эта статья написана с помощью ИИ и не проверялась человеком перед публикацией.",
};

const fa: Words = {
  archive: "بایگانی",
  tags: "برچسب‌ها",
  search: "جست‌وجو",
  feed: "خوراک",
  skip: "رفتن به محتوا",
  menu: "وبگاه",
  pages: "دربارهٔ این وبگاه",
  more: "نوشته‌های دیگر",
  latest: "تازه‌ترین نوشته‌ها",
  allPosts: "همهٔ نوشته‌ها",
  older: "نوشته‌های قدیمی‌تر",
  newer: "نوشته‌های تازه‌تر",
  previous: "نوشتهٔ قبلی",
  next: "نوشتهٔ بعدی",
  series: "دیگر بخش‌های این مجموعه:",
  part: "بخش #",
  page: "صفحهٔ #",
  minutes: "# دقیقه مطالعه",
  empty: "هنوز چیزی منتشر نشده است.",
  noTags: "هنوز هیچ نوشته‌ای برچسب ندارد.",
  searchHint: "جست‌وجو در عنوان‌ها، خلاصه‌ها و برچسب‌ها",
  results: "نوشته‌های یافت‌شده: #",
  searchFailed: "جست‌وجو بارگیری نشد. لطفاً دوباره تلاش کنید.",
  needsScript: "جست‌وجو به جاوااسکریپت نیاز دارد. همهٔ نوشته‌ها در بایگانی هستند.",
  notFound: "صفحه پیدا نشد",
  notFoundText: "در این نشانی صفحه‌ای نیست. شاید جابه‌جا یا برداشته شده باشد.",
  correction: "اصلاحیه",
  aiReviewed: "این مقاله با هوش مصنوعی نوشته شده و پیش از انتشار، یک انسان آن را بازبینی کرده است.",
  aiUnreviewed: "این مقاله با هوش مصنوعی نوشته شده و پیش از انتشار، انسانی آن را بازبینی نکرده است.",
};

const LANGUAGES: Record<string, Words> = { en, de, ru, fa };

/** The theme's words for a language tag such as de-CH. They are English if there is no translation. */
export function wordsFor(language: string): Words {
  const [withoutRegion = ""] = language.split("-");
  return LANGUAGES[withoutRegion] ?? en;
}

const RIGHT_TO_LEFT = [
  // A language such as fa or ar-EG, unless the tag names another script, as ug-Latn does.
  /^(ar|ckb|dv|fa|he|ps|sd|ug|ur|yi)\b(?!-(Latn|Cyrl|Deva))/,
  // Any language in one of these scripts, such as pa-Arab.
  /-(Arab|Hebr)\b/,
];

export const directionOf = (language: string): "ltr" | "rtl" =>
  RIGHT_TO_LEFT.some((pattern) => pattern.test(language)) ? "rtl" : "ltr";
