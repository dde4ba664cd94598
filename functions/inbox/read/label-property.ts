import { anyOf } from "../../platform/patterns.js";

/** The document properties in which people and labelling tools say how confidential a file is. */
const LABEL_NAME = anyOf(
  {
    microsoftLabel: /^MSIP_Label_.*_Name$/, // MSIP_Label_1a2b_Name
    aboutSecrecy: /classif|sensitiv|confidential|vertraulich/, // Classification
    builtIn: /^(keywords?|category|contentStatus)$/, // Keywords
  },
  "i",
);

/** A document property as a line for the margins, or no line if it cannot be a label. */
export function labelProperty(name: string, value: string): string[] {
  if (!LABEL_NAME.test(name)) return [];
  // In "Confidential: yes", the name is the label.
  const isSwitchedOn = /^(true|yes)$/i.test(value);
  return [isSwitchedOn ? name : value];
}
