import type { Settings } from "../platform/settings.js";
import type { Writer, WriterOptions } from "./contract.js";
import type { ProbeResult } from "./models/model.js";

export * from "./contract.js";
export { ModelStalledError, UnusableReplyError } from "./models/errors.js";

export async function createWriter(settings: Settings, options: WriterOptions): Promise<Writer> {
  if (settings.writer.model === "verbatim") return (await import("./verbatim.js")).verbatimWriter;
  return (await import("./model-writer.js")).createModelWriter(settings, options);
}

/** Makes one tiny call, and throws what a run would. Does nothing for `verbatim`. */
export async function probeModel(settings: Settings, options: WriterOptions): Promise<ProbeResult> {
  if (settings.writer.model === "verbatim") return {};
  const { connect } = await import("./models/model.js");
  const { REPLY_FORMAT } = await import("./write-article.js");
  return (await connect(settings, options)).probe(REPLY_FORMAT.schema);
}
