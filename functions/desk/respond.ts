import { approve, type DraftInReview, reject } from "../actions/decide.js";
import { draftForToken } from "../actions/review-link.js";
import { contextFor } from "../jobs/handlers.js";
import { isPaused } from "../jobs/pause.js";
import { publishJob } from "../pipeline/jobs.js";
import { TransientError, UsageError } from "../platform/errors.js";
import { handlerFor } from "../platform/handler.js";
import type { Platform } from "../platform/seams.js";
import type { Edit } from "../records/draft.js";
import { contentTypeOfPicture, loadPictures } from "../records/draft-pictures.js";
import { ruleFor } from "../writing/rules.js";
import { headersFor, messagePage } from "./frame.js";
import { chosenPictures } from "./picture-choices.js";
import { type Form, reviewPage } from "./review-page.js";

/** The parts of a function URL's event that matter here. `dawnpost serve` makes the same. */
export interface PageRequest {
  rawPath: string;
  rawQueryString?: string;
  requestContext: { http: { method: string } };
  body?: string;
  isBase64Encoded?: boolean;
}

export interface PageResponse {
  statusCode: number;
  headers: Record<string, string>;
  body: string;
  isBase64Encoded?: boolean;
}

type Answer = Omit<PageResponse, "headers"> & { contentType?: string };

const DEAD_LINK =
  "Its draft has been decided or changed, or the link is too old. If a draft still waits, each reminder has a new link.";

async function approvedPage(platform: Platform): Promise<string> {
  const text = (await isPaused(platform, publishJob(platform.settings)))
    ? "Publishing is paused. The article goes out with the first run after you resume."
    : "It is being published now. If today already has a post, it goes out on the next free day.";
  return messagePage(platform.settings, "Approved", text);
}

async function pageFor(platform: Platform, draft: DraftInReview): Promise<string> {
  if (draft.stage === "held") return reviewPage(platform.settings, draft);
  if (draft.decision.verdict === "approved") return approvedPage(platform);
  return messagePage(platform.settings, "Rejected", "This draft is not published.");
}

function editIn({ title = "", description = "", body = "", tags }: Form, draft: DraftInReview): Edit {
  // A tag may hold a comma itself, so an untouched field is not split.
  const areTagsEdited = tags !== undefined && tags !== draft.article.tags.join(", ");
  return { title, description, body, tags: areTagsEdited ? tags.split(/[,،]/) : undefined };
}

/** Does what the form asks, and gives the page that says so. */
async function act(platform: Platform, draft: DraftInReview, form: Form): Promise<string> {
  const { action, reason = "", words = "" } = form;
  if (action === "approve" || action === "edit") {
    await approve(platform, draft, action === "edit" ? editIn(form, draft) : undefined, chosenPictures(form));
    return approvedPage(platform);
  }
  if (action !== "reject") throw new UsageError("Choose one of the buttons.");
  const retry = form.source === "retry";
  const rule = await reject(platform, draft, ruleFor(reason, words), retry);
  const next = retry
    ? "The next run tries the source again."
    : "The source is set aside, and the next run takes another.";
  return messagePage(platform.settings, "Rejected", `${next} This is now in rules.md: ${rule}`);
}

function formIn({ body = "", isBase64Encoded }: PageRequest): Form {
  const sent = Buffer.from(body, isBase64Encoded ? "base64" : "utf8").toString();
  return Object.fromEntries(new URLSearchParams(sent));
}

async function pictureOf({ files }: Platform, draft: DraftInReview, name: string): Promise<Answer> {
  const [picture] = await loadPictures(files, draft, [name]);
  if (!picture) return { statusCode: 404, body: "" };
  const body = Buffer.from(picture.bytes).toString("base64");
  return { statusCode: 200, body, isBase64Encoded: true, contentType: contentTypeOfPicture(name) };
}

async function answer(platform: Platform, request: PageRequest): Promise<Answer> {
  const { settings } = platform;
  const { method } = request.requestContext.http;
  if (!["GET", "HEAD", "POST"].includes(method)) return { statusCode: 405, body: "" };
  const draft = await draftForToken(platform, request.rawPath.split("/").at(-1) ?? "");
  if (!draft) return { statusCode: 404, body: messagePage(settings, "This link no longer works", DEAD_LINK) };
  const picture = new URLSearchParams(request.rawQueryString).get("picture");
  if (picture) return pictureOf(platform, draft, picture);
  // Mail scanners open links, so nothing but a POST may act.
  if (method !== "POST") return { statusCode: 200, body: await pageFor(platform, draft) };

  const form = formIn(request);
  try {
    return { statusCode: 200, body: await act(platform, draft, form) };
  } catch (error) {
    if (!(error instanceof UsageError || error instanceof TransientError)) throw error;
    if (draft.stage === "decided")
      return { statusCode: 409, body: messagePage(settings, "Already decided", error.message) };
    return { statusCode: 422, body: reviewPage(settings, draft, form, error.message) };
  }
}

export const review = handlerFor<Platform, PageRequest, PageResponse>(
  "Review",
  () => contextFor("review"),
  async (request, { platform }) => {
    const { contentType, ...response } = await answer(platform, request);
    const headers = headersFor(platform.settings);
    return { ...response, headers: contentType ? { ...headers, "content-type": contentType } : headers };
  },
);
