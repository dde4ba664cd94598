// Model-written sites that use every kind of page, in English and in Persian.
import { addDays } from "../../functions/platform/time.js";
import { postText } from "./support.js";

const CHART = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 200" width="640" height="200"><rect width="640" height="200" fill="#e9dfcd"/><path d="M0 170C120 160 160 60 300 70s200 60 340-30v160H0z" fill="#7d9471"/></svg>`;

const english = {
  site: {
    title: "Field Notes",
    description: "One short article a day from a small orchard and its workshop.",
    language: "en",
  },
  about: "About",
  tags: ["Orchard", "Weather", "Workshop"],
  note: "An earlier version gave the lowest reading as −2 °C.",
  posts: [
    [
      "What a late frost does to a pear tree",
      "Three cold nights in April cost us a third of the crop. The slope decided which third.",
    ],
    ["Sharpening a grafting knife", "One bevel, two stones and ten minutes: the edge that a clean union needs."],
    [
      "Why we stopped mowing between the rows",
      "Longer grass held the soil through a wet winter, and brought the hoverflies back.",
    ],
    ["A cider press from an old workbench", "The beech top took the load. The first screw did not."],
    ["Counting bees before breakfast", "A five-minute walk, repeated daily, shows more than one long survey."],
  ],
  body: `Cold air behaves like water. On a still night it slides down the slope, gathers behind the hedge and stays there until the sun is well up. We knew that, but we had never **measured** it.

## What the loggers showed

We hung three thermometers at blossom height and read them each morning. The [method](../../about/) is simple enough to repeat anywhere.[^1]

| Row | Lowest reading | Blossom lost |
| --- | ---: | ---: |
| Top | −0.5 °C | 4% |
| Middle | −1.8 °C | 22% |
| Bottom | −3.1 °C | 71% |

![The slope, seen from the lane](slope.svg)

> A gap in the hedge is worth more than a dozen heaters.

### Next spring

1. Cut an opening at the lowest corner.
2. Plant the late varieties in the bottom row.

- Read each logger with \`frost --night\`.

\`\`\`sh
frost --night 2026-04-18 --rows top,middle,bottom --format table --lowest-reading --compare-with 2025-04-18
\`\`\`

[^1]: Each logger hung in the shade.`,
};

const persian = {
  site: {
    title: "یادداشت‌های باغ",
    description: "هر روز یک نوشتهٔ کوتاه از باغی کوچک و کارگاه آن.",
    language: "fa",
    accent: "#00d5c0",
  },
  about: "دربارهٔ ما",
  tags: ["باغ", "آب‌وهوا", "کارگاه"],
  note: "در نسخهٔ پیشین، کمترین دما نادرست آمده بود.",
  posts: [
    [
      "سرمای دیررس با درخت گلابی چه می‌کند",
      "سه شب سرد در فروردین یک‌سوم محصول را از ما گرفت. شیب زمین تعیین کرد کدام یک‌سوم.",
    ],
    ["تیز کردن چاقوی پیوند", "یک لبه، دو سنگ و ده دقیقه وقت برای پیوندی تمیز."],
    ["چرا دیگر میان ردیف‌ها را نمی‌چینیم", "علف بلند در زمستان پرباران خاک را نگه داشت."],
    ["شمردن زنبورها پیش از صبحانه", "پنج دقیقه قدم زدن در هر روز بیش از یک بررسی طولانی نشان می‌دهد."],
  ],
  body: `هوای سرد مانند آب رفتار می‌کند. در شبی آرام از شیب پایین می‌آید، پشت پرچین جمع می‌شود و تا بالا آمدن آفتاب همان‌جا می‌ماند. این را می‌دانستیم، اما هرگز آن را **اندازه** نگرفته بودیم.

## دماسنج‌ها چه نشان دادند

| ردیف | شکوفهٔ ازدست‌رفته |
| --- | --- |
| بالا | ۴٪ |
| پایین | ۷۱٪ |

![شیب باغ](slope.svg)

> یک شکاف در پرچین از ده بخاری بهتر است.

1. در پایین‌ترین گوشه راهی باز کنید.
2. دماسنج را با \`frost --night\` بخوانید.`,
};

export function sample(language) {
  const { site, about, tags, note, posts, body } = language === "fa" ? persian : english;
  const contents = { "posts/slope.svg": CHART, "pages/about.md": `# ${about}\n\n${site.description}\n` };
  for (let age = 0; age < 52; age++) {
    const [title, description] = posts[age % posts.length];
    const date = addDays("2026-06-15", -age);
    const corrections = age === 5 ? [{ date: "2026-06-14", note }] : [];
    contents[`posts/${date}-note-${age}.md`] = postText({
      date,
      title,
      description,
      body,
      corrections,
      ai: "reviewed",
      tags: tags.slice(0, 3 - (age % 3)),
    });
  }
  return { contents, site };
}

export const PAGES = [
  "",
  "posts/note-0/",
  "posts/note-5/",
  "archive/",
  "archive/1/",
  "tags/",
  "about/",
  "search/",
  "missing/",
];
