// Pictures as cameras and editors write them. Every piece of metadata holds the word SECRET.
import { crc32, deflateSync } from "node:zlib";
import sharp from "sharp";
import { expect } from "vitest";

export const SECRET = "SECRET";
const [WIDTH, HEIGHT] = [96, 64];
const EXIF = { IFD0: { Artist: SECRET }, IFD3: { GPSLatitudeRef: "N", GPSLatitude: "52/1 31/1 0/1" } };
const XMP = `<x:xmpmeta xmlns:x="adobe:ns:meta/">${SECRET}</x:xmpmeta>`;
/** What a phone appends to a motion photo. */
const FILM = Buffer.from(`\0\0\0\x18ftypmp42 ${SECRET}`);

/** Red grows to the right and green downwards, so that any turn or flip shows. `blue` tells scenes apart. */
function scenePixels(blue = 128) {
  const pixels = Buffer.alloc(WIDTH * HEIGHT * 4);
  for (let y = 0; y < HEIGHT; y++) {
    for (let x = 0; x < WIDTH; x++) pixels.set([x * 2, y * 3, blue, x < 16 ? 0 : 255], (y * WIDTH + x) * 4);
  }
  return pixels;
}

export const transparentScene = (blue?) =>
  sharp(scenePixels(blue), { raw: { width: WIDTH, height: HEIGHT, channels: 4 } });

export const scene = (blue?) => transparentScene(blue).removeAlpha();

export const animation = () =>
  sharp(Buffer.concat([0, 128, 255].map(scenePixels)), {
    raw: { width: WIDTH, height: HEIGHT * 3, channels: 4, pageHeight: HEIGHT },
  });

export const tagged = (image, orientation = 1) => image.withMetadata({ orientation }).withExif(EXIF).withXmp(XMP);

export const withFilm = (picture) => Buffer.concat([picture, FILM]);

const inserted = (picture, at, ...parts) => Buffer.concat([picture.subarray(0, at), ...parts, picture.subarray(at)]);

function uint32(number) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(number);
  return bytes;
}

function jpegSegment(marker, content) {
  const length = uint32(content.length + 2).subarray(2);
  return Buffer.concat([Buffer.of(0xff, marker), length, Buffer.from(content, "latin1")]);
}

/** With EXIF, XMP, IPTC, a comment, a thumbnail and a film. By default it was taken with the phone held upright. */
export async function cameraJpeg({ orientation = 6, blue = 128 } = {}) {
  const jpeg = await tagged(scene(blue), orientation).jpeg({ quality: 90 }).toBuffer();
  const small = await tagged(scene().resize(8)).jpeg().toBuffer();
  const thumbnail = jpegSegment(0xe0, `JFXX\0\x10${small.toString("latin1")}`);
  const iptc = jpegSegment(0xed, `Photoshop 3.0\x008BIM\x04\x04\0\0\0\0\0\x0b\x1c\x02\x5a\0\x06${SECRET}\0`);
  const comment = jpegSegment(0xfe, SECRET);
  return withFilm(inserted(jpeg, 2, thumbnail, iptc, comment));
}

export function pngChunk(type, ...parts) {
  const content = Buffer.concat([type, ...parts].map((part) => Buffer.from(part)));
  return Buffer.concat([uint32(content.length - 4), content, uint32(crc32(content))]);
}

const PNG_HEADER_BYTES = 33;
const PNG_END_BYTES = 12;

/** Adds text before and after the pixels, and a chunk of an editor's own. */
export function withPngText(png) {
  const compressed = pngChunk("zTXt", `${SECRET}\0\0`, deflateSync(SECRET));
  const withLateText = inserted(png, png.length - PNG_END_BYTES, compressed);
  return inserted(withLateText, PNG_HEADER_BYTES, pngChunk("tEXt", `Author\0${SECRET}`), pngChunk("prVt", SECRET));
}

/** One pixel that turns from red to blue, with a gamma of its own. */
export function animatedPng() {
  const pixel = (...rgb) => deflateSync(Buffer.of(0, ...rgb));
  const frame = (sequence) => pngChunk("fcTL", ...[sequence, 1, 1, 0, 0].map(uint32), [0, 1, 0, 2, 0, 0]);
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    pngChunk("IHDR", uint32(1), uint32(1), [8, 2, 0, 0, 0]),
    pngChunk("gAMA", uint32(100_000)),
    pngChunk("acTL", uint32(2), uint32(0)),
    frame(0),
    pngChunk("IDAT", pixel(255, 0, 0)),
    frame(1),
    pngChunk("fdAT", uint32(2), pixel(0, 0, 255)),
    pngChunk("IEND"),
  ]);
}

/** Adds a comment and an application's data before the trailer. */
export function withGifText(gif) {
  const comment = Buffer.from(`\x21\xfe\x06${SECRET}\0`, "latin1");
  const xmp = Buffer.from(`\x21\xff\x0bXMP DataXMP\x06${SECRET}\0`, "latin1");
  return inserted(gif, gif.length - 1, comment, xmp);
}

export const dataUrl = (type, picture) => `data:${type};base64,${Buffer.from(picture).toString("base64")}`;

/** The pictures in a text's `data:` addresses. */
export const embeddedIn = (text) =>
  [...String(text).matchAll(/data:image\/[\w+]+;base64,([\w+/=]+)/g)].map(([, data]) => Buffer.from(data, "base64"));

/** Every frame as a viewer shows it on grey: upright, and in sRGB. */
const shown = (picture) =>
  sharp(picture, { animated: true })
    .autoOrient()
    .flatten({ background: "grey" })
    .raw()
    .toBuffer({ resolveWithObject: true });

/** `tolerance` is for the mean difference between the pixels' values, which go up to 255. */
export async function expectSameLook(published, original, tolerance = 2) {
  const [after, before] = [await shown(published), await shown(original)];
  expect(after.info).toEqual(before.info);
  const difference = after.data.reduce((sum, value, index) => sum + Math.abs(value - before.data[index]), 0);
  expect(difference / after.data.length).toBeLessThanOrEqual(tolerance);
}

export async function expectClean(picture) {
  expect(Buffer.from(picture).includes(SECRET)).toBe(false);
  const { exif, xmp, iptc, comments } = await sharp(picture).metadata();
  expect({ exif, xmp, iptc, comments }).toEqual({});
}

/** For what has become of a default `cameraJpeg()`. */
export async function expectUprightAndClean(picture) {
  await expectClean(picture);
  await expectSameLook(picture, await cameraJpeg());
}
