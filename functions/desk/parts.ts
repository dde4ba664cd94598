// Small pieces of markup that several pages have.

import { html, raw } from "hono/html";
import { addressOf, type Form, type Visit } from "./visit.js";
import type { Html, Voice } from "./voice.js";

const PER_PAGE = 25;

/** A reason, an incident or an outcome line. These are English on any site, and may quote text in any direction. */
export const inEnglish = (text: string): Html => html`<span class="english" lang="en" dir="ltr">${text}</span>`;

export const notice = (content: Html | string): Html => html`<div class="notice" role="status">${content}</div>`;

export const problem = (content: Html | string): Html =>
  html`<div class="notice problem" role="alert">${content}</div>`;

export const flag = (name: string, isSet: unknown): Html | false => Boolean(isSet) && raw(` ${name}`);

export const hidden = (name: string, value: string): Html =>
  html`<input type="hidden" name="${name}" value="${value}">`;

/** A form that is only a button. */
export function buttonForm(action: string, label: string, fields: Record<string, string> = {}, kind = "main"): Html {
  const inputs = Object.entries(fields).map(([name, value]) => hidden(name, value));
  return html`<form method="post" action="${action}">${inputs}<button type="submit" class="${kind}">${label}</button></form>`;
}

/** Enter in a field presses a form's first button, and so does nothing if that one is disabled. */
export const NO_SENDING_BY_ENTER = raw('<button type="submit" disabled hidden></button>');

export const lineField = (label: string, name: string, form: Form): Html =>
  html`<label>${label}<input type="text" name="${name}" dir="auto" value="${form[name]}"></label>`;

export const textField = (label: string, name: string, form: Form, rows: number): Html =>
  html`<label>${label}<textarea name="${name}" dir="auto" rows="${rows}">${form[name]}</textarea></label>`;

export const checkbox = (label: string, name: string, form: Form): Html =>
  html`<label class="option"><input type="checkbox" name="${name}"${flag("checked", form[name])}>${label}</label>`;

/**
 * Gives back text that could not be used: what a form has just sent, or else what the browser has kept for the form
 * called `keptAs`.
 */
export function unusedText({ words }: Voice, keptAs: string, sent = ""): Html {
  return html`<section data-unused="${keptAs}"${flag("hidden", !sent)}>
<label><strong>${words.yourText}</strong> ${words.yourTextHint}<textarea dir="auto" rows="12" readonly>${sent}</textarea></label>
</section>`;
}

/** Tells the browser that it need no longer keep what was sent with these forms. */
export const wasUsed = (keptAs: string): Html => html`<span data-used="${keptAs}" hidden></span>`;

/** The page of a list that the address asks for, and the links to its neighbours. */
export function paged<Item>(visit: Visit, page: string, all: Item[], query: Form = {}) {
  const { words } = visit.var.voice;
  const last = Math.max(1, Math.ceil(all.length / PER_PAGE));
  const number = Math.min(last, Math.max(1, Math.floor(Number(visit.req.query("page"))) || 1));
  const link = (rel: string, to: number, label: string) =>
    html`<a rel="${rel}" href="${addressOf(page, { ...query, page: to })}">${label}</a>`;
  const earlier = number > 1 && link("prev", number - 1, words.earlierPage);
  const later = number < last && link("next", number + 1, words.laterPage);
  const pager = last > 1 && html`<p class="pager">${earlier}${later}</p>`;
  return { items: all.slice((number - 1) * PER_PAGE, number * PER_PAGE), pager };
}

/** One row of a list, all of which leads to `address`. */
export const row = (address: string, name: string, below: Html | string): Html =>
  html`<li><a href="${address}"><strong><bdi>${name}</bdi></strong> <small>${below}</small></a></li>`;

export const rows = (items: Html[]): Html | false => items.length > 0 && html`<ul class="rows">${items}</ul>`;

/** One entry of a `<dl class="facts">`. */
export const fact = (name: string, value: Html | string): Html => html`<div><dt>${name}</dt><dd>${value}</dd></div>`;
