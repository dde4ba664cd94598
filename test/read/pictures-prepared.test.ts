import { createCipheriv } from "node:crypto";
import sharp from "sharp";
import { expect, test } from "vitest";
import { PICTURE_NAME } from "../../functions/content/post-pictures.js";
import { MAX_PICTURES, REASONS } from "../../functions/inbox/pictures/reasons.js";
import { placeOfPicture } from "../../functions/inbox/read/found-picture.js";
import { prepared, QUARTERS, quarters } from "./pictures.js";

const PLACE = placeOfPicture(0);
const found = (bytes = QUARTERS, more = {}) => ({ content: { bytes }, description: "", ...more });
const one = (picture, text = PLACE, salt = "a") => prepared({ text, pictures: [picture] }, {}, salt);
const noise = (length) =>
  createCipheriv("aes-128-ctr", Buffer.alloc(16), Buffer.alloc(16)).update(Buffer.alloc(length));

test("a photo is turned upright before its crop, scaled down and stripped of its metadata", async () => {
  const photo = await quarters(4000, 400)
    .withMetadata({ orientation: 6 })
    .withExifMerge({ IFD0: { Artist: "Ann Lee" } })
    .jpeg()
    .toBuffer();
  const { pictures, looks } = await one(found(photo, { edits: { crop: { left: 0, top: 0.6, right: 0, bottom: 0 } } }));
  expect(looks).toEqual(["400x1600 kgkg"]);
  expect((await one(found(photo))).looks).toEqual(["160x1600 brkg"]);
  const { format, exif, icc, xmp } = await sharp(pictures[0].bytes).metadata();
  expect({ format, exif, icc, xmp }).toEqual({ format: "jpeg" });
});

test("a photo that was saved as PNG becomes a JPEG of under 1 MB", async () => {
  const raw = { width: 1600, height: 1600, channels: 3 };
  const { pictures } = await one(
    found(
      await sharp(noise(1600 * 1600 * 3), { raw })
        .png()
        .toBuffer(),
    ),
  );
  expect(pictures[0].name).toMatch(/jpg$/);
  expect(pictures[0].bytes.length).toBeLessThan(1_000_000);
});

test.each([
  ["16 bits", () => quarters().toColourspace("rgb16").png(), "400x200 rgbk"],
  ["CMYK", () => quarters().toColourspace("cmyk").jpeg(), expect.stringMatching(/^400x200 /)],
  [
    "grey with alpha",
    () => quarters().toColourspace("b-w").ensureAlpha(1).png(),
    expect.stringMatching(/^400x200 .*k$/),
  ],
  ["GIF", () => quarters().gif(), "400x200 rgbk"],
])("%s becomes plain sRGB", async (_, make, look) => {
  const { pictures, looks } = await one(found(await make().toBuffer()));
  expect(looks).toEqual([look]);
  expect(await sharp(pictures[0].bytes).metadata()).toMatchObject({ space: "srgb", channels: 3, depth: "uchar" });
});

test.each(["webp", "gif"])("an animated %s gives its first frame", async (format) => {
  const frames = [QUARTERS, await quarters().flop().png().toBuffer()];
  const animation = await sharp(frames, { join: { animated: true } })
    .toFormat(format)
    .toBuffer();
  expect((await one(found(animation))).looks).toEqual(["400x200 rgbk"]);
});

test("a single pixel is no picture, however large it is shown", async () => {
  const pixel = await quarters().resize(1, 1).png().toBuffer();
  expect((await one(found(pixel, { shownSize: { width: 300, height: 300 } }))).reasons).toEqual([REASONS.tiny]);
});

test("pixels under full transparency are gone", async () => {
  const hidden = await quarters().ensureAlpha(0).png().toBuffer();
  expect((await one(found(hidden))).reasons).toEqual([REASONS.blank]);
});

test("a name depends on the source, the file and the crop, and on nothing else", async () => {
  const nameOf = async (picture, salt = "a") => (await one(picture, PLACE, salt)).pictures[0].name;
  const name = await nameOf(found());
  expect(name).toMatch(PICTURE_NAME);
  expect(await nameOf(found(QUARTERS, { description: "Pier" }))).toBe(name);
  expect(await nameOf(found(), "b")).not.toBe(name);
  expect(await nameOf(found(QUARTERS, { edits: { crop: { left: 0.1, top: 0, right: 0, bottom: 0 } } }))).not.toBe(name);
});

test.each([
  ["The *new* pier", "Figure 1: Other", "The *new* pier"],
  ["Our signature dish", "", "Our signature dish"],
  ["C:\\Users\\ann\\pier", "*Fig. 2.* The [old](https://example.com) pier", "The old pier"],
  ["IMG_2041.JPG", "Abbildung 3 Der Steg", "Der Steg"],
  ["A picture containing sky\n\nDescription automatically generated", "Figure 2 shows the pier.", "Harbour & pier"],
])("%j above %j is described as %j", async (description, below, expected) => {
  const text = `# Harbour \\& pier\n\n\`\`\`\n# comment\n\`\`\`\n\n${PLACE}\n\n${below}`;
  expect((await one(found(QUARTERS, { description }), text)).pictures[0].description).toBe(expected);
});

test.each([
  [`${PLACE}\n\nPears`, "Pears"],
  [`Pears\n\n${PLACE}\n\nPlums`, "Pears\n\nPlums"],
  [`Pears ${PLACE} and [${PLACE}](https://example.com) plums`, "Pears and plums"],
  [`- Pears\n- ${PLACE}\n- Plums`, "- Pears\n- Plums"],
])("a picture that is left out leaves no trace in %j", async (text, expected) => {
  expect(await one(found(Buffer.from("<svg></svg>")), text)).toMatchObject({
    text: expected,
    reasons: [REASONS.format],
  });
});

test("a path is loaded, and a missing file is named", async () => {
  const pictures = ["a.png", "b.png"].map((path) => ({ content: { path }, description: "" }));
  const result = await prepared({ text: `${PLACE}\n\n${placeOfPicture(1)}`, pictures }, { "a.png": QUARTERS });
  expect(result).toMatchObject({
    text: "![](…)",
    leftOut: [{ picture: "picture 2 (b.png)", reason: REASONS.missing }],
  });
});

test("pictures past the limit are left out, and the list of them stays short", async () => {
  const pictures = Array.from({ length: 150 }, (_, at) =>
    found(QUARTERS, { edits: { crop: { left: at / 400, top: 0, right: 0, bottom: 0 } } }),
  );
  const result = await prepared({ text: pictures.map((_, at) => placeOfPicture(at)).join("\n\n"), pictures });
  expect(result.pictures).toHaveLength(MAX_PICTURES);
  expect(result.leftOut[0]).toEqual({ picture: "picture 41", reason: REASONS.tooMany });
  expect(result.leftOut.at(-1)).toEqual({ picture: "11 more pictures", reason: "are left out too." });
});
