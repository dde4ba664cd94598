// One site is built by the built CLI, so that these cases run on the WebAssembly library that users get.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import sharp from "sharp";
import { afterAll, beforeAll, expect, test } from "vitest";
import { dawnpost } from "../support/world.js";
import {
  animatedPng,
  animation,
  cameraJpeg,
  dataUrl,
  embeddedIn,
  expectClean,
  expectSameLook,
  expectUprightAndClean,
  pngChunk,
  SECRET,
  scene,
  tagged,
  transparentScene,
  withFilm,
  withGifText,
  withPngText,
} from "./pictures.js";
import { postText } from "./support.js";

const photo = await cameraJpeg();
const timing = { delay: [100, 200, 300], loop: 3 };
const grain = () =>
  sharp({ create: { width: 320, height: 240, channels: 3, noise: { type: "gaussian", mean: 128, sigma: 8 } } });
const blank = (width, height) => sharp({ create: { width, height, channels: 3, background: "white" } });

const PHOTOS = {
  "jpeg-named.png": photo,
  "wide-gamut.jpg": await tagged(scene()).withIccProfile("p3").jpeg().toBuffer(),
  "print.jpg": await tagged(scene()).withIccProfile("cmyk").toColourspace("cmyk").jpeg().toBuffer(),
  "grey.jpg": await scene()
    .toColourspace("b-w")
    .withExif({ IFD0: { Artist: SECRET } })
    .jpeg()
    .toBuffer(),
  "coarse.jpg": await grain().jpeg({ quality: 60 }).toBuffer(),
  "turned.webp": withFilm(await tagged(transparentScene(), 6).webp().toBuffer()),
  "lossless.webp": await tagged(transparentScene()).webp({ lossless: true }).toBuffer(),
  "animated.webp": await tagged(animation()).webp(timing).toBuffer(),
  "turned.avif": withFilm(await tagged(transparentScene(), 6).avif({ effort: 0 }).toBuffer()),
  "deep.avif": await tagged(scene()).withIccProfile("p3").avif({ effort: 0, bitdepth: 10 }).toBuffer(),
  "tagged.png": await tagged(transparentScene()).withIccProfile("p3").png().toBuffer(),
};
for (let orientation = 1; orientation <= 8; orientation++) {
  PHOTOS[`orientation-${orientation}.jpg`] = await cameraJpeg({ orientation });
}

/** As they are before text is added to them. */
const EXACT = {
  "palette.png": await transparentScene().png({ palette: true }).toBuffer(),
  "deep.png": await scene().toColourspace("rgb16").png().toBuffer(),
  "animated.png": animatedPng(),
  "animated.gif": await animation().gif(timing).toBuffer(),
};

const SVG = 'xmlns="http://www.w3.org/2000/svg"';
const DRAWINGS = {
  "inkscape.svg": [
    `<?xml version="1.0"?><!-- ${SECRET} --><svg ${SVG} xmlns:i="http://www.inkscape.org/namespaces/inkscape" i:export-filename="/home/${SECRET}/a.png" width="9"><metadata>${SECRET}</metadata><i:grid id="${SECRET}"/><title>Map</title><!-- ${SECRET} --><text xml:space="preserve"> a &amp; <tspan>b</tspan> c</text></svg>`,
    `<svg ${SVG} width="9"><title>Map</title><text xml:space="preserve"> a &amp; <tspan>b</tspan> c</text></svg>`,
  ],
  "illustrator.svg": [
    `<!DOCTYPE svg [<!ENTITY ns_ai "http://ns.adobe.com/AdobeIllustrator/10.0/"><!ENTITY st0 "fill:red">]><svg ${SVG} xmlns:i="&ns_ai;"><?xpacket ${SECRET}?><path style="&st0;" data-name="${SECRET}"/><i:pgf>${SECRET}</i:pgf></svg>`,
    `<svg ${SVG}><path style="fill:red"/></svg>`,
  ],
  "diagram.svg": [
    `<svg ${SVG} content="${SECRET}"><style>/* ${SECRET} */[data-look]{fill:url(#a)}</style><g data-look="x"/><foreignObject><p xmlns="http://www.w3.org/1999/xhtml">a <b>b</b></p></foreignObject></svg>`,
    `<svg ${SVG}><style>[data-look]{fill:url(#a)}</style><g data-look="x"/><foreignObject><p xmlns="http://www.w3.org/1999/xhtml">a <b>b</b></p></foreignObject></svg>`,
  ],
  "paths.svg": [
    `<svg ${SVG}><image href="C:\\${SECRET}\\a.jpg"/><g fill="url(file:///${SECRET})"/><use href="#a"/><a href="https://example.com/"/></svg>`,
    `<svg ${SVG}><image/><g fill="url()"/><use href="#a"/><a href="https://example.com/"/></svg>`,
  ],
  "latin-1.svg": [
    Buffer.from(`<?xml version="1.0" encoding="ISO-8859-1"?><svg ${SVG}><text>Größe</text></svg>`, "latin1"),
    `<svg ${SVG}><text>Größe</text></svg>`,
  ],
  "utf-16.svg": [
    Buffer.from(`\ufeff<svg ${SVG}><!-- ${SECRET} --><text>Größe</text></svg>`, "utf16le"),
    `<svg ${SVG}><text>Größe</text></svg>`,
  ],
};

const FONT = "url(data:font/woff2;base64,d09GMg==)";
const wrapped = (address) => address.replace(/.{76}/g, "$&&#10;");
const holding = (address) => `<svg ${SVG}><image href="${address}"/></svg>`;
const COLLAGE = `<svg ${SVG} xmlns:xlink="http://www.w3.org/1999/xlink">
<style>a { background: url('${dataUrl("image/jpeg", photo)}') } @font-face { src: ${FONT} }</style>
<image xlink:href="${wrapped(dataUrl("img/png", photo))}"/>
<image href="${dataUrl("image/svg+xml", holding(dataUrl("image/jpeg", photo)))}"/>
</svg>`;

const patched = (picture, text, replacement) =>
  Buffer.from(picture.toString("latin1").replace(text, replacement), "latin1");
const avif = await tagged(scene()).avif({ effort: 0 }).toBuffer();
const png = await grain().png().toBuffer();
const hugePngHeader = pngChunk("IHDR", [0, 0, 0x20, 0], [0, 0, 0x20, 0], [8, 2, 0, 0, 0]);
const UNUSABLE = {
  "cut-off.jpg": [PHOTOS["coarse.jpg"].subarray(0, 2000), "is damaged"],
  "cut-off.png": [png.subarray(0, png.length / 2), "is damaged"],
  "cut-off.gif": [EXACT["animated.gif"].subarray(0, -200), "is damaged"],
  "unclosed.svg": [`<svg ${SVG}><g>${SECRET}</svg>`, "is damaged"],
  "bad-photo-inside.svg": [holding(dataUrl("image/jpeg", photo.subarray(0, 300))), "is damaged"],
  "tiff-named.jpg": [await tagged(scene()).tiff().toBuffer(), "is not a JPEG, PNG, WebP, GIF, AVIF or SVG picture"],
  "empty.jpg": ["", "is not a JPEG"],
  "huge.png": [Buffer.concat([png.subarray(0, 8), hugePngHeader, png.subarray(33)]), "has more than 52 megapixels"],
  "huge.webp": [await blank(4200, 4100).webp({ lossless: true, effort: 0 }).toBuffer(), "has more than 17 megapixels"],
  "heavy.jpg": [photo, "is larger than 50 MB"],
  "heavy.svg": [`<svg ${SVG}>${" ".repeat(11 * 2 ** 20)}</svg>`, "is larger than 10 MB"],
  "entities.svg": [
    `<!DOCTYPE svg [<!ENTITY a "${"a".repeat(10_000)}">]><svg ${SVG}>${"&a;".repeat(100_000)}</svg>`,
    "is larger than 10 MB",
  ],
  "crowded.svg": [`<svg ${SVG}>${"<g/>".repeat(100_001)}</svg>`, "has more than 100,000 tags"],
  // sharp cannot write these two kinds, so only their headers are made.
  "animated.avif": [patched(avif, "ftypavif", "ftypavis"), "is an animated AVIF"],
  "hdr.avif": [patched(avif, /colr(prof|rICC).{4}/s, "colrnclx\0\x09\0\x10"), "is an HDR or wide-gamut AVIF"],
};

const firsts = (cases) => Object.fromEntries(Object.entries(cases).map(([name, [content]]) => [name, content]));
const pictures = {
  ...PHOTOS,
  ...firsts(DRAWINGS),
  ...firsts(UNUSABLE),
  "collage.svg": COLLAGE,
  "turned.png": await tagged(scene(), 6).png().toBuffer(),
};
for (const [name, picture] of Object.entries(EXACT)) {
  pictures[name] = withFilm(name.endsWith(".gif") ? withGifText(picture) : withPngText(picture));
}

const dir = mkdtempSync(join(tmpdir(), "dawnpost-test-"));
afterAll(() => rmSync(dir, { recursive: true, force: true }));
const read = (path) => readFileSync(join(dir, "public", path));
const published = (name) => read(`posts/album/${name}`);
const asset = (name) => read(`assets/${readdirSync(join(dir, "public/assets")).find((file) => file.startsWith(name))}`);

let build;
beforeAll(async () => {
  const body = Object.keys(pictures).map((name) => `![${name}](${name})`);
  const contents = {
    "dawnpost.yaml": "site: { title: Album, logo: theme/logo.jpg, css: theme/site.css }",
    "theme/logo.jpg": photo,
    "theme/site.css": `a { background: url(${dataUrl("image/jpeg", photo)}) } b { background: url("data:image/png;base64,AAAA") } @font-face { src: ${FONT} }`,
    "pages/about.md": "# About\n\n![Us](us.jpg)",
    "pages/us.jpg": photo,
    "posts/album/index.md": postText({ date: "2020-01-01", body: body.join("\n") }),
  };
  for (const [name, picture] of Object.entries(pictures)) contents[`posts/album/${name}`] = picture;
  for (const [key, content] of Object.entries(contents)) {
    mkdirSync(dirname(join(dir, key)), { recursive: true });
    writeFileSync(join(dir, key), content);
  }
  truncateSync(join(dir, "posts/album/heavy.jpg"), 51 * 2 ** 20);
  build = await dawnpost(["build", "--dir", dir]);
});

test("the build succeeds, sends one message, and leaves the owner's files alone", () => {
  expect(build).toMatchObject({ code: 0, stdout: expect.stringContaining("[built]") });
  expect(build.stderr.match(/\d+ pictures left out/g)).toEqual([
    `${Object.keys(UNUSABLE).length + 1} pictures left out`,
  ]);
  expect(readFileSync(join(dir, "pages/us.jpg"))).toEqual(photo);
});

test.each(Object.keys(PHOTOS))("%s loses its metadata, and keeps its look, format and size", async (name) => {
  const [before, after] = [PHOTOS[name], published(name)];
  await expectClean(after);
  await expectSameLook(after, before, name === "lossless.webp" ? 0 : 2);
  const traitsOf = async (picture) => {
    const { format, hasAlpha, pages, delay, loop, bitsPerSample } = await sharp(picture).metadata();
    return { format, hasAlpha, pages, delay, loop, bitsPerSample };
  };
  expect(await traitsOf(after)).toEqual(await traitsOf(before));
  expect(after.length).toBeLessThanOrEqual(before.length * 1.25 + 4096);
});

test.each(["wide-gamut.jpg", "deep.avif", "tagged.png"])("%s keeps its colour profile", async (name) => {
  const { icc } = await sharp(PHOTOS[name]).metadata();
  expect(icc.length).toBeGreaterThan(0);
  expect((await sharp(published(name)).metadata()).icc).toEqual(icc);
});

test.each(Object.keys(EXACT))("%s is byte for byte what it was before text and a film were added", (name) => {
  expect(pictures[name].includes(SECRET)).toBe(true);
  expect(published(name)).toEqual(EXACT[name]);
});

test("a turned PNG keeps its orientation, and no other field", async () => {
  await expectSameLook(published("turned.png"), pictures["turned.png"], 0);
  const { orientation, exif } = await sharp(published("turned.png")).metadata();
  const fieldCount = exif.readUInt16BE(exif.indexOf("MM") + 8);
  expect({ orientation, fieldCount }).toEqual({ orientation: 6, fieldCount: 1 });
});

test.each(Object.keys(DRAWINGS))("%s keeps only what a browser uses", (name) => {
  expect(published(name).toString()).toBe(DRAWINGS[name][1]);
});

test("photos in an SVG are cleaned, in its styles and in an SVG inside it too, and a font is kept", async () => {
  const [inStyle, inImage, innerSvg] = embeddedIn(published("collage.svg"));
  for (const picture of [inStyle, inImage, embeddedIn(innerSvg)[0]]) await expectUprightAndClean(picture);
  expect(published("collage.svg").toString()).toContain(FONT);
});

test("a page's photo, the logo and a photo in the owner's CSS are cleaned", async () => {
  for (const picture of [read("about/us.jpg"), asset("logo"), embeddedIn(asset("style"))[0]]) {
    await expectUprightAndClean(picture);
  }
});

test("an unusable picture in the owner's CSS is named, and costs only its own address", () => {
  expect(asset("style").toString()).toContain(`b { background: url("") } @font-face { src: ${FONT} }`);
  expect(build.stderr).toContain("A picture embedded in theme/site.css is not a JPEG");
});

test.each(Object.keys(UNUSABLE))("%s is published empty, and named with the reason", (name) => {
  expect(published(name)).toHaveLength(0);
  expect(build.stderr).toContain(`posts/album/${name} ${UNUSABLE[name][1]}`);
});
