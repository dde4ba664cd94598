/** A post, page or picture is no longer as it was when the snapshot was taken. */
export class SourceChangedError extends Error {
  override name = "SourceChangedError";
  constructor(key: string) {
    super(`${key} changed while the site was being built. Build it again.`);
  }
}
