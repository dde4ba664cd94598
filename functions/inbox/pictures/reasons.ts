// What the evidence says of a picture that is not published. Each follows the picture's number, as in "picture 3 is…".
import { UnusablePictureError } from "../../content/pictures/errors.js";
import type { ReasonToLeaveOut } from "../read/found-picture.js";

export const MAX_PICTURES = 40;

const flatten = "To publish it, put in a screenshot of the picture as it should look.";

const FROM_READERS: Record<ReasonToLeaveOut, string> = {
  marked: "is marked as private by its name or folder, or its name holds a word from privacy.never. Rename or move it.",
  margin: "is in a header, a footer or a signature block.",
  design: "is part of the slides' design.",
  repeated: "is repeated from slide to slide, as a logo is.",
  logo: "is named or described as a logo, an icon or a signature.",
  signature: "stands below a closing greeting, as a signature does.",
  tiny: "is as small as an icon.",
  decorative: "is marked as decorative.",
  footnote: "is in a footnote or endnote.",
  linked: "is only linked, and linked pictures are not fetched. Put the picture itself into the source.",
  chart: `is a chart, a diagram or an embedded object. ${flatten}`,
  oldFormat: "is in a .doc or .rtf file, whose pictures are not read. Save the document as .docx.",
  notShown: "stands in no part of the source that is read.",
  covered: `may have a shape or another picture over it, and its file still holds what that hides. ${flatten}`,
  offPage: `reaches beyond the page, and its file still holds that part. ${flatten}`,
  cutToShape: `is cut to a shape, and its file still holds the rest. ${flatten}`,
  unclearCrop: `is cropped in a way that cannot be repeated exactly. ${flatten}`,
  obscured: `is blurred, faded or darkened, and its file still holds the clear picture. ${flatten}`,
  unclearPlace: `is hidden, or it is unclear what lies over it. ${flatten}`,
};

export const REASONS = {
  ...FROM_READERS,
  missing: "has a file that is missing, damaged or too large.",
  format: "is not a JPEG, PNG, WebP, GIF or AVIF picture. Save it as one of them.",
  blank: "is blank.",
  tooMany: `comes after the first ${MAX_PICTURES}, which is the limit for one source.`,
};

/** Nobody misses these, so the owner is not told of them. */
export const ORNAMENTS = (
  ["margin", "design", "repeated", "logo", "signature", "tiny", "decorative", "blank"] as const
).map((reason) => REASONS[reason]);

export const unusable = (reason: keyof typeof REASONS) => new UnusablePictureError(REASONS[reason]);
