/** A picture whose metadata cannot be removed. The message follows the picture's name, and says what to do. */
export class UnusablePictureError extends Error {
  override name = "UnusablePictureError";
}

export const damaged = (cause?: unknown): UnusablePictureError =>
  new UnusablePictureError("is damaged. Open it in an editor and save it again.", { cause });
