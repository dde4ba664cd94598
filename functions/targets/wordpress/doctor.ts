import { escapeText } from "../../content/prose/html-text.js";
import { type DoctorCheck, UncheckedError } from "../../platform/doctor.js";
import { DAY, HOUR, isTimeZone, offsetAt } from "../../platform/time.js";
import { requireHomePage } from "../verification.js";
import { type Api, exchange } from "./api.js";
import { POSTS } from "./posts.js";
import { BLOCKED_REMEDY, PASSWORD_PLACE, RefusedError, ROLE_REMEDY } from "./refusals.js";
import type { Site } from "./site.js";

const NEW_PASSWORD = `In that user's profile in WordPress, add an application password, and put it in ${PASSWORD_PLACE}.`;
const HEADER_REMEDY =
  'Ask your host to pass it on to PHP. With Apache, add this line to .htaccess: SetEnvIf Authorization "(.*)" HTTP_AUTHORIZATION=$1';
/** WordPress ignores the spaces between its groups. */
const APPLICATION_PASSWORD = /^([a-z\d] *){24}$/i;
const NEEDED_RIGHTS = ["publish_posts", "edit_published_posts", "delete_published_posts", "upload_files"];

interface SiteIndex {
  authentication?: Record<string, unknown>;
  timezone_string?: string;
  gmt_offset?: string | number;
}

/**
 * The REST API answers a wrong password just as it answers none. XML-RPC takes the same password in the request's body,
 * where no host strips it. Undefined if the site has turned XML-RPC off.
 */
async function isPasswordRight(api: Api): Promise<boolean | undefined> {
  const values = ["1", api.username, await api.password()].map(
    (value) => `<param><value>${escapeText(value)}</value></param>`,
  );
  const body = `<?xml version="1.0"?><methodCall><methodName>wp.getProfile</methodName><params>${values.join("")}</params></methodCall>`;
  const outgoing = { body, headers: { "content-type": "text/xml" } };
  const answer = await exchange(new URL("xmlrpc.php", api.siteUrl), outgoing).catch(() => undefined);
  const text = answer?.text ?? "";
  if (text.includes("<name>user_id</name>")) return true;
  return /<name>faultCode<\/name>\s*<value><int>403</.test(text) ? false : undefined;
}

async function whyNotSignedIn(api: Api, { complaint }: RefusedError): Promise<string> {
  const code = complaint?.code ?? "";
  const wrongPassword = `The password is wrong, or it is not that of the user "${api.username}". ${NEW_PASSWORD}`;
  const index = await api.getAsReader<SiteIndex>("/", { _fields: "authentication" }).catch(() => undefined);
  const isOffered = index?.authentication?.["application-passwords"] !== undefined;
  if (code.startsWith("application_passwords_disabled") || (index && !isOffered)) {
    return "Application passwords are turned off. Turn them on in your security plugin. WordPress also turns them off if it does not know that it is served by HTTPS.";
  }
  if (!APPLICATION_PASSWORD.test(await api.password())) {
    return `The password is wrong: an application password has 24 letters and digits, and the one that you sign in with does not work here. ${NEW_PASSWORD}`;
  }
  const isRight = /^(incorrect_password|invalid_)/.test(code) ? false : await isPasswordRight(api);
  if (isRight === false) return wrongPassword;
  const stripped = `your host strips the Authorization header before it reaches WordPress. ${HEADER_REMEDY}`;
  if (isRight && index) return `The password is right, but ${stripped}`;
  // Even readers are refused, so a plugin guards the API.
  if (isRight)
    return `The password is right, but the REST API is blocked. ${BLOCKED_REMEDY} If it is allowed already, ${stripped}`;
  return `WordPress did not accept the sign-in, and with XML-RPC off it does not show why. If Tools > Site Health says that the authorization header is missing, ${stripped} Otherwise the password is wrong. ${NEW_PASSWORD}`;
}

async function checkSignIn(api: Api): Promise<string> {
  try {
    await api.list(POSTS, { status: "draft", per_page: 1, _fields: "id" });
  } catch (error) {
    if (!(error instanceof RefusedError)) throw error;
    if (error.reason === "not signed in") throw new Error(await whyNotSignedIn(api, error));
    // The check of the role has more to say.
    if (error.reason !== "role") throw error;
  }
  return `WordPress answers, and accepts the password of "${api.username}".`;
}

async function checkRole(api: Api): Promise<string> {
  type User = { roles: string[]; capabilities: Record<string, boolean> };
  const user = await api.get<User>("/wp/v2/users/me", { context: "edit" }).catch(() => undefined);
  if (!user) throw new UncheckedError("WordPress does not show its users, so only a first post can tell.");
  const role = `"${api.username}" has the role ${user.roles.join(", ") || "none"}`;
  const lacking = NEEDED_RIGHTS.filter((right) => !user.capabilities[right]);
  if (lacking.length > 0)
    throw new Error(`${role}, which cannot publish: it lacks ${lacking.join(", ")}. ${ROLE_REMEDY}`);
  if (user.capabilities.edit_others_posts) return `${role}, which may publish.`;
  return `${role}, which may publish, but cannot see what others have scheduled or correct their posts.`;
}

async function checkTimeZone({ api, settings, now }: Site): Promise<string> {
  const ours = settings.schedule.timeZone;
  const index = await api.get<SiteIndex>("/", { _fields: "timezone_string,gmt_offset" });
  const named = index.timezone_string && isTimeZone(index.timezone_string) ? index.timezone_string : undefined;
  const theirOffsetAt = (moment: number) => (named ? offsetAt(moment, named) : Number(index.gmt_offset) * HOUR);
  // Half a year on, summer time has begun or ended.
  const agrees = [now(), now() + 182 * DAY].every((moment) => theirOffsetAt(moment) === offsetAt(moment, ours));
  if (agrees) return `WordPress keeps the time of ${ours} too.`;
  throw new UncheckedError(
    `WordPress does not keep the time of ${ours}, so it may show another date on a post. Set its time zone under Settings > General, or change schedule.timeZone.`,
  );
}

export function doctorChecksFor(site: Site): DoctorCheck[] {
  const { api } = site;
  let signedIn: Promise<string> | undefined;
  function signIn(): Promise<string> {
    signedIn ??= checkSignIn(api);
    return signedIn;
  }
  const onceSignedIn = (check: () => Promise<string>) => () =>
    signIn().then(check, () => Promise.reject(new UncheckedError("It needs the sign-in.")));
  async function checkSiteUrl(): Promise<string> {
    await requireHomePage(api.siteUrl);
    return `${api.siteUrl} answers.`;
  }
  return [
    { name: "site URL", run: checkSiteUrl },
    { name: "WordPress sign-in", run: signIn },
    { name: "WordPress role", run: onceSignedIn(() => checkRole(api)) },
    { name: "WordPress time zone", run: onceSignedIn(() => checkTimeZone(site)) },
  ];
}
