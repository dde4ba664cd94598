import { createHash } from "node:crypto";
import { approve, reject } from "../actions/decide.js";
import { draftForToken } from "../actions/review-link.js";
import { contextFor } from "../jobs/handlers.js";
import { isPaused } from "../jobs/pause.js";
import { publishJob } from "../pipeline/jobs.js";
import { TransientError, UsageError } from "../platform/errors.js";
import { handlerFor } from "../platform/handler.js";
import type { Platform } from "../platform/seams.js";
import type { SavedDraft } from "../records/draft.js";
import { ruleFor } from "../writing/rules.js";
import { REVIEW_SCRIPT } from "./page-style.js";
import { type Form, messagePage, reviewPage, styleOf } from "./review-page.js";

/** The parts of a function URL's event that matter here. `dawnpost serve` makes the same. */
export interface PageRequest {
  rawPath: string;
  requestContext: { http: { method: string } };
  body?: string;
  isBase64Encoded?: boolean;
}

export interface PageResponse {
  statusCode: number;
  headers: Record<string, string>;
  body: string;
}

const allow = (inline: string) => `'sha256-${createHash("sha256").update(inline).digest("base64")}'`;

const headersFor = ({ settings }: Platform) => ({
  "content-type": "text/html; charset=utf-8",
  "cache-control": "no-store",
  // The address is the key to the draft, so it must not travel on.
  "referrer-policy": "no-referrer",
  "x-robots-tag": "noindex",
  "x-content-type-options": "nosniff",
  "content-security-policy": `default-src 'none'; style-src ${allow(styleOf(settings))}; script-src ${allow(REVIEW_SCRIPT)}; img-src data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'`,
});

async function approvedPage(platform: Platform): Promise<string> {
  const text = (await isPaused(platform, publishJob(platform.settings)))
    ? "Publishing is paused. The article goes out with the first run after you resume."
    : "It is being published now. If today already has a post, it goes out on the next free day.";
  return messagePage(platform.settings, "Approved", text);
}

async function act(platform: Platform, draft: SavedDraft, form: Form): Promise<string> {
  const { action, title = "", description = "", body = "", reason = "", words = "", source } = form;
  if (action === "approve" || action === "edit") {
    await approve(platform, draft, action === "edit" ? { title, description, body } : undefined);
    return approvedPage(platform);
  }
  if (action !== "reject") throw new UsageError("Choose one of the buttons.");
  const rule = await reject(platform, draft, ruleFor(reason, words), source === "retry");
  const next =
    source === "retry"
      ? "The next run tries the source again."
      : "The source is set aside, and the next run takes another.";
  return messagePage(platform.settings, "Rejected", `${next} This is now in rules.md: ${rule}`);
}

async function answer(platform: Platform, request: PageRequest): Promise<[status: number, html: string]> {
  const { settings } = platform;
  const { method } = request.requestContext.http;
  if (!["GET", "HEAD", "POST"].includes(method)) return [405, ""];
  const draft = await draftForToken(platform, request.rawPath.split("/").at(-1) ?? "");
  if (!draft) {
    const text =
      "Its draft has been decided or changed, or the link is too old. If a draft still waits, each reminder has a new link.";
    return [404, messagePage(settings, "This link no longer works", text)];
  }
  const decided = async () =>
    draft.decision?.verdict === "approved"
      ? approvedPage(platform)
      : messagePage(settings, "Rejected", "This draft is not published.");
  // Mail scanners open links, so nothing but a POST may act.
  if (method !== "POST") return [200, draft.decision ? await decided() : reviewPage(settings, draft)];
  const sent = Buffer.from(request.body ?? "", request.isBase64Encoded ? "base64" : "utf8").toString();
  const form = Object.fromEntries(new URLSearchParams(sent));
  try {
    return [200, await act(platform, draft, form)];
  } catch (error) {
    if (!(error instanceof UsageError || error instanceof TransientError)) throw error;
    if (draft.decision) return [409, messagePage(settings, "Already decided", error.message)];
    return [422, reviewPage(settings, draft, form, error.message)];
  }
}

export const review = handlerFor<Platform, PageRequest, PageResponse>(
  "Review",
  () => contextFor("review"),
  async (request, { platform }) => {
    const [statusCode, body] = await answer(platform, request);
    return { statusCode, headers: headersFor(platform), body };
  },
);
