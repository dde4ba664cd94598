// Liquid's {% capture note %}…{% endcapture %} or {% assign note = "…" %} keeps a text, and {{ note }} shows it.

import type { ExpandedText } from "./expanded-text.js";
import { BACK_TO_MARKDOWN, type RenderInline } from "./template-tags.js";

/** Captures that repeat each other could otherwise make a short post of any size. */
const MAX_CHARACTERS_SHOWN = 1_000_000;

/** Any other filter might have kept a part of the text from readers. */
const HARMLESS_FILTERS = ["markdownify", "strip", "relative_url", "absolute_url"];
/** After markdownify, it keeps the text within its line. */
const REMOVES_PARAGRAPH = /^remove:\s*["']<\/?p>["']$/;

const isHarmless = (filter: string) => HARMLESS_FILTERS.includes(filter) || REMOVES_PARAGRAPH.test(filter);

const ASSIGNMENT = /^\s*([\w-]+)\s*=\s*(?:(?:"([^"]*)"|'([^']*)'|([\d.]+))\s*$)?/;

const partsOf = (value: string) => value.split("|").map((part) => part.trim());

export class Captures {
  /** Undefined for a value that only Jekyll could work out. */
  private readonly texts = new Map<string, string | undefined>();
  /** Innermost last. `before` is the text that was being written when the capture began. */
  readonly open: { tag: string; name: string; before: ExpandedText }[] = [];
  private charactersShown = 0;

  constructor(
    private readonly isHtml: boolean,
    private readonly inline: RenderInline,
  ) {}

  /** Keeps the innermost capture's text, and gives the text that goes on now. */
  close(text: ExpandedText): ExpandedText {
    const capture = this.open.pop();
    if (capture) this.texts.set(capture.name, String(text));
    return capture?.before ?? text;
  }

  /** Takes `name = "text"`. False if the value is no plain text or number. */
  assign(assignment: string): boolean {
    const [, name, ...forms] = ASSIGNMENT.exec(assignment) ?? [];
    const text = forms.find((form) => form !== undefined);
    if (name) this.texts.set(name, text);
    return text !== undefined;
  }

  /** `value` is what stands between the braces, such as `note | markdownify`. */
  has(value: string): boolean {
    return this.texts.has(partsOf(value)[0] ?? "");
  }

  /** Undefined if it cannot be shown as Jekyll would. */
  shown(value: string): string | undefined {
    const [name = "", ...filters] = partsOf(value);
    const text = this.texts.get(name);
    if (text === undefined || !filters.every(isHarmless)) return undefined;
    this.charactersShown += text.length;
    if (this.charactersShown > MAX_CHARACTERS_SHOWN) return undefined;

    if (!filters.includes("markdownify")) return filters.includes("strip") ? text.trim() : text;
    const isInline = this.isHtml || filters.some((filter) => REMOVES_PARAGRAPH.test(filter));
    return isInline ? this.inline(text.trim()) : BACK_TO_MARKDOWN + text.trim() + BACK_TO_MARKDOWN;
  }
}
