import { randomUUID } from "node:crypto";
import { messageOf } from "../../platform/errors.js";
import { notifyOnce } from "../../platform/notify.js";
import { plural } from "../../platform/text.js";
import type { Site } from "./site.js";

const EXPLANATION =
  "A picture is published only once its location and other metadata are removed. Until then, readers see its description.";

/** Tells the owner in one message which pictures were left out. A failure must not stop a post, so it gives false. */
export async function reportLeftOut(site: Site, problems: string[]): Promise<boolean> {
  const subject = `${plural(problems.length, "picture")} left out of the site`;
  const body = [EXPLANATION, "", ...problems].join("\n");
  try {
    // The key is random, since the deploy's record already keeps a problem from being reported twice.
    await notifyOnce(site, `pictures/${randomUUID()}`, subject, body);
    return true;
  } catch (error) {
    console.error(`${subject}\n${body}\nThis notice was not sent: ${messageOf(error)}`);
    return false;
  }
}
