import type { Platform } from "../../platform/seams.js";
import type { Api } from "./api.js";

/** What this target's work is done with. */
export interface Site extends Pick<Platform, "settings" | "files" | "now"> {
  api: Api;
  /** Sends the owner a message, once for each key. */
  tell(key: string, subject: string, body: string): Promise<void>;
}
