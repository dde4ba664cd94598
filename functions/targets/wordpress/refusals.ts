// What an answer other than success means for the owner.

import { TransientError } from "../../platform/errors.js";

export const PASSWORD_PLACE = "DAWNPOST_WORDPRESS_PASSWORD on one machine, the secret wordpress-password on AWS";
export const ROLE_REMEDY = "Under Users in WordPress, give that user the role Editor.";
export const BLOCKED_REMEDY =
  "Check site.url. If it is right, have your security plugin or your host's firewall allow the REST API (/wp/v2/) for signed-in users.";

/** The body of a WordPress error. */
interface Complaint {
  code: string;
  data?: {
    term_id?: number;
    details?: { status?: { code: string; data?: { status: number } } };
  };
}

type Cause = "not signed in" | "role" | "blocked" | "request";

export class RefusedError extends Error {
  override name = "RefusedError";

  constructor(
    message: string,
    readonly reason: Cause,
    readonly status: number,
    readonly complaint?: Complaint,
  ) {
    super(message);
  }
}

/** For a question that a role may not ask, or that a plugin has turned off. */
export function undefinedIfRefused(error: unknown): undefined {
  if (error instanceof RefusedError) return undefined;
  throw error;
}

const SIGN_IN_CODE = /^(rest_not_logged_in|incorrect_password|invalid_(username|email)|application_passwords_disabled)/;
/** What WordPress itself says to a user who lacks a right. */
const RIGHTS_CODE = /^rest_(cannot_(publish|create|edit|delete|assign|read|update|view)|forbidden_|user_cannot_)/;

function complaintIn(body: unknown): Complaint | undefined {
  const code = (body as Complaint | undefined)?.code;
  return typeof code === "string" && /^[\w-]{1,60}$/.test(code) ? (body as Complaint) : undefined;
}

function causeOf(status: number, complaint?: Complaint): Cause {
  if (!complaint || complaint.code === "rest_no_route") return "blocked";
  // A request for drafts is refused as a bad parameter, with the real reason inside.
  const inner = complaint.data?.details?.status;
  const code = inner?.code ?? complaint.code;
  const realStatus = inner?.data?.status ?? status;
  if (SIGN_IN_CODE.test(code)) return "not signed in";
  if (RIGHTS_CODE.test(code)) return realStatus === 401 ? "not signed in" : "role";
  return status === 401 || status === 403 ? "blocked" : "request";
}

function redirectAdvice(response: Response): string {
  const location = response.headers.get("location") ?? "";
  const place = URL.canParse(location, response.url) ? new URL(location, response.url) : undefined;
  const address = place ? place.origin + place.pathname.replace(/index\.php$/, "") : "another address";
  return `It leads to ${address}, and the password never follows a redirect. If that is your site, make it site.url. Otherwise a plugin or your host blocks the REST API.`;
}

/** Only WordPress's code is quoted, since a server's own words may repeat the request. */
export function refusalOf(response: Response, body: unknown, request: string): Error {
  const { status } = response;
  const complaint = complaintIn(body);
  const answer = `WordPress answered ${status}${complaint ? ` (${complaint.code})` : ""} to ${request}.`;
  // With 501, WordPress says that a feature is turned off.
  const mayPass = (status >= 500 && status !== 501) || status === 429 || status === 408;
  if (mayPass) return new TransientError(answer);
  if (status >= 300 && status < 400)
    return new RefusedError(`${answer} ${redirectAdvice(response)}`, "blocked", status);
  if (status === 413) return new RefusedError(`${answer} Ask your host to allow larger uploads.`, "request", status);

  const cause = causeOf(status, complaint);
  const advice = {
    "not signed in": 'It did not accept the sign-in. In "dawnpost doctor", the line "WordPress sign-in" says why.',
    role: `The role of target.wordpress.username does not allow that. ${ROLE_REMEDY}`,
    blocked: `That is no answer of its REST API, so the API is blocked or not there. ${BLOCKED_REMEDY}`,
    request: "",
  }[cause];
  return new RefusedError(`${answer} ${advice}`.trim(), cause, status, complaint);
}
