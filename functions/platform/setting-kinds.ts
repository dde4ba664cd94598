import * as v from "valibot";
import { isTimeZone } from "./time.js";

// The kinds of value that several parts of the settings share.

export const section = <T extends v.ObjectEntries>(entries: T) =>
  v.strictObject(entries, (issue) => {
    if (issue.expected === "never") return `is not a setting. Here you can set: ${Object.keys(entries).join(", ")}`;
    return issue.expected === "Object" ? `must be a section with ${Object.keys(entries).join(", ")}` : "is missing";
  });
export const text = v.pipe(v.string("must be text; put it in quotes"), v.trim(), v.nonEmpty("must not be empty"));
export const matching = (pattern: RegExp, remedy: string) =>
  v.pipe(v.string(remedy), v.trim(), v.regex(pattern, remedy));
export const oneOf = <const T extends string[]>(...options: T) =>
  v.picklist(options, `must be one of: ${options.join(", ")}`);
export const timeZone = v.pipe(text, v.check(isTimeZone, "must be a time zone such as Europe/Berlin"));
export const timeOfDay = matching(/^([01]?\d|2[0-3]):[0-5]\d$/, 'must be a time such as "09:00"');
