// Model-written texts, in pairs that a model has labelled.

/** Replaces each key, wherever it stands, with its value. */
export const edited = (text: string, changes: Record<string, string>) =>
  Object.entries(changes).reduce((rest, [from, to]) => rest.replaceAll(from, to), text);

export const MINUTES = `# Allotment committee, 9 March 2027

## Water

The new tank holds 2,400 litres and was full after 11 days of rain. Two taps on the east path still drip.

## Plots

There are 37 names on the waiting list, and 5 plots came free over the winter. The longest wait is 26 months.

## Next steps

We will order bark for the paths, mend the gate and hold the seed swap in the shed. The rent stays at 48 pounds.
`;

const SHORT = `Sourdough rises best at 24 degrees, so we keep the bowl above the fridge.

Feed the starter the night before, and use it when it has doubled.

A cast iron pot gives a better crust than any tray we tried.`;
const [FIRST, SECOND, THIRD] = SHORT.split("\n\n");

const TERMS = `All our pumps are built in our own workshop and tested under load before they leave it. Spare parts are kept
for as long as the model is in use, and any dealer can order them. Read the manual before the first start, never run the
pump dry, and drain it before a frost. The warranty covers faults in material and workmanship, but not wear or misuse.`;

const SHEET = `# Heron garden pump\n\nThe Heron lifts 3,200 litres an hour to 12 metres and weighs 6 kg.\n\n${TERMS}`;
const REPORT = `# Workshop report\n\nPeriod: March 2027\n\nWe built 140 pumps and repaired 31.\n\n${TERMS}`;
const letter = (body: string) => `Riverside Pump Works\nMill Lane\n\n${body}\n\n${TERMS}`;

const CHINESE = `# 三月养蜂记录

今天我们检查了12个蜂箱，发现大部分蜂群顺利越冬，储存的蜂蜜还很充足。

我们清理了箱底，更换了8张旧巢脾，并把最弱的一群搬到向阳的位置。下次需要确认每只蜂王是否正常产卵，平均每箱有6框蜜蜂。`;
const JAPANESE = `# 窯出しの記録

今朝は窯の温度が80度まで下がったので、茶碗を24個取り出しました。釉薬の色は予想より少し濃くなりました。

次回は棚の位置を変えて、火の回り方を確かめる予定です。`;
const THAI = `วันนี้เราตรวจรังผึ้งทั้งหมด 12 รัง และพบว่าผึ้งส่วนใหญ่แข็งแรงดี

เราทำความสะอาดพื้นรังและย้ายรังที่อ่อนแอที่สุดไปไว้ในที่มีแดด ครั้งหน้าเราจะดูว่านางพญาวางไข่หรือไม่`;
const PERSIAN = `# گزارش باغ، فروردین ۱۴۰۵

در این ماه ۱۲ درخت سیب کاشتیم و ۳۰ درخت قدیمی را هرس کردیم.

آبیاری هر هفته صبح زود انجام می‌شود و کود را پیش از باران به خاک می‌دهیم تا ریشه‌ها آسیب نبینند.`;
const RUSSIAN = `# Отчёт за март

Мы отремонтировали 14 велосипедов и продали 6. Мастерская открыта по будням, запись не нужна.

Все работы выполняются на месте, а на каждую деталь мы даём гарантию.`;

const changed = (text: string, changes: Record<string, string>) => [text, edited(text, changes)];

export const REVISIONS = {
  "a fixed word": changed(MINUTES, { east: "west" }),
  "a fixed figure": changed(MINUTES, { "2,400": "2,600" }),
  "three small edits": changed(MINUTES, { "37": "39", "26": "28", shed: "hall" }),
  "a fixed date": changed(MINUTES, { "9 March": "10 March" }),
  "a new title": changed(MINUTES, { "Allotment committee, 9 March 2027": "A tank and a long wait" }),
  "a new title with its date, and a figure": changed(MINUTES, { "Allotment committee": "Garden news", "48": "50" }),
  "a name spelt right throughout": changed(SHEET, { Heron: "Herron" }),
  "a sheet with one fixed figure": changed(SHEET, { "6 kg": "7 kg" }),
  "a report with one fixed figure": changed(REPORT, { "140": "141" }),
  "other formatting": changed(MINUTES, { "## ": "", "# ": "", tank: "[**tank**](https://example.com/tank)" }),
  "a short note with a paragraph more": [
    SHORT,
    `${SHORT}\n\nLet the loaf cool for an hour, or the crumb turns to gum.`,
  ],
  "a short note with a paragraph less": [SHORT, `${FIRST}\n\n${THIRD}`],
  "a short note in another order": [SHORT, `${THIRD}\n\n${FIRST}\n\n${SECOND}`],
  "a short note with three edits": changed(SHORT, { "24": "26", fridge: "boiler", tray: "stone" }),
  Chinese: changed(CHINESE, { "12": "13", 向阳: "避风" }),
  Japanese: changed(JAPANESE, { "24": "26", 濃く: "薄く" }),
  Thai: changed(THAI, { "12": "14", แดด: "ร่ม" }),
  Persian: changed(PERSIAN, { "۳۰": "۳۲" }),
  Russian: changed(RUSSIAN, { будням: "субботам" }),
};

export const DISTINCT = {
  "two products' sheets": changed(SHEET, { Heron: "Otter", "3,200": "5,000", "12": "20", "6 kg": "9 kg" }),
  "two sizes of one product": changed(SHEET, { Heron: "Egret", "3,200": "3,800" }),
  "two months' reports": changed(REPORT, { March: "April", "140": "152", "31": "27" }),
  "two months' reports with one figure alike": changed(REPORT, { March: "April", "140": "152" }),
  "two reports that only name their period": changed(
    `# Notice, January to June 2026\n\n${TERMS}\n\nFor January to June 2026.`,
    {
      January: "July",
      June: "December",
    },
  ),
  "minutes with a standing agenda": changed(MINUTES, {
    "9 March": "16 March",
    "11": "4",
    "37": "35",
    "5 plots": "2 plots",
  }),
  "an undated form, filled in again": changed(MINUTES, {
    "2,400": "900",
    "11": "4",
    "37": "12",
    "26": "8",
    "48": "30",
  }),
  "two letters on one letterhead": [
    letter("Our showroom closes for painting next week, so please ring the bell at the yard gate instead."),
    letter("A batch of hoses was delivered with loose clips. Bring yours back, and we will swap it free of charge."),
  ],
  "one subject": [
    SHORT,
    "Sourdough needs a lively starter and a warm bowl. We bake ours in a pot, which keeps the steam in.",
  ],
  "a sequel": [
    MINUTES,
    "# Allotment committee, continued\n\nThe new tank holds 2,400 litres, as we said. It has since sprung a leak at the seam, and the maker is sending another. The seed swap drew a crowd, and the gate is mended.",
  ],
  "an extract": [MINUTES, "The new tank holds 2,400 litres and was full after 11 days of rain."],
  "two months in Chinese": changed(CHINESE, { 三月: "四月", "12": "15", "8": "3", "6": "9" }),
  "two months in Persian": changed(PERSIAN, { فروردین: "خرداد", "۱۲": "۷" }),
  "two months in Russian": changed(RUSSIAN, { март: "апрель", "14": "22" }),
  "two empty texts": ["", "---"],
};
