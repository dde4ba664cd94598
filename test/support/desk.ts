import { randomBytes } from "node:crypto";
import { handle } from "hono/aws-lambda";
import { DomUtils, parseDocument } from "htmlparser2";
import { expect } from "vitest";
import { signInLink } from "../../functions/actions/sessions.js";
import { deskApp } from "../../functions/desk/app.js";
import { PIECE_BYTES } from "../../functions/desk/uploads.js";

const { findAll, textContent } = DomUtils;
const tagged = (names, within) => findAll(({ name }) => names.includes(name), within.children);
const plainText = (element) => textContent(element).replace(/\s+/g, " ").trim();

function encoded(form) {
  const entries = Object.entries(form).flatMap(([name, value]) => [value].flat().map((each) => [name, each]));
  if (!entries.some(([, value]) => value instanceof Blob)) return new Response(new URLSearchParams(entries));
  const data = new FormData();
  for (const [name, value] of entries) data.append(name, value);
  return new Response(data);
}

/** A request as a function URL hands it on. */
export async function urlEvent(url, { form, method = form ? "POST" : "GET", cookies = [], headers = {} } = {}) {
  const { pathname, search, host, origin } = new URL(url);
  const body = form && encoded(form);
  return {
    version: "2.0",
    rawPath: pathname,
    rawQueryString: search.slice(1),
    cookies,
    headers: { host, ...(body && { origin, "content-type": body.headers.get("content-type") }), ...headers },
    requestContext: { domainName: host, http: { method } },
    ...(body && { body: Buffer.from(await body.arrayBuffer()).toString("base64"), isBase64Encoded: true }),
  };
}

/** What a browser would send for a form that nobody has touched. */
function fieldsOf(form) {
  const isSent = ({ attribs }) => !["file", "radio", "checkbox"].includes(attribs.type) || "checked" in attribs;
  const valueOfField = (field) => (field.name === "textarea" ? textContent(field) : (field.attribs.value ?? "on"));
  const fields = tagged(["input", "textarea"], form).filter(isSent);
  return Object.fromEntries(fields.map((field) => [field.attribs.name, valueOfField(field)]));
}

/** A browser with no script, whose requests go to `invoke` as events. It keeps cookies and follows redirects. */
export function visitorOf(invoke) {
  const visitor = { cookies: [], open };

  async function open(url, form = undefined, options = {}) {
    const response = await invoke(await urlEvent(url, { form, cookies: visitor.cookies, ...options }));
    if (response.cookies) visitor.cookies = response.cookies.map((cookie) => cookie.split(";")[0]);
    const at = (address) => new URL(address, url).href;
    if (response.headers.location) return open(at(response.headers.location));

    const document = parseDocument(response.body);
    function the(names, words) {
      const found = tagged(names, document).find((element) => plainText(element).includes(words));
      if (!found) throw new Error(`No ${names} with "${words}" in: ${tagged(["main"], document).map(plainText)}`);
      return found;
    }
    function formWith(button) {
      let element = the(["button"], button);
      while (element.name !== "form") element = element.parent;
      return element;
    }
    return {
      ...response,
      url,
      heading: tagged(["h1"], document).map(plainText)[0],
      text: tagged(["main"], document).map(plainText).join(),
      linkTo: (words) => at(the(["a"], words).attribs.href),
      follow: async (words) => open(at(the(["a"], words).attribs.href)),
      fields: (button) => fieldsOf(formWith(button)),
      press: async (button, typed = {}) =>
        open(at(formWith(button).attribs.action), { ...fieldsOf(formWith(button)), ...typed }),
      reload: () => open(url),
      go: (address) => open(at(address)),
    };
  }
  return visitor;
}

export function deskHandlerOf(world) {
  const jobs = async () => Object.values(world.jobs).map(({ spec }) => spec);
  return handle(deskApp(async () => ({ ...world.platform, jobs })));
}

/** Its requests wait for the runs that they start. */
export function visitorTo(world) {
  return visitorOf(async (event) => {
    const response = await deskHandlerOf(world)(event);
    await world.idle();
    return response;
  });
}

/** The desk's first page, for a visitor who has just signed in. */
export async function signedIn(world, visitor = visitorTo(world)) {
  const page = await visitor.open((await signInLink(world.platform)).url);
  return page.press("");
}

/** Sends a file as the page's script does, and gives the value for the form's field `uploads`. */
export async function uploadInPieces(visitor, desk, name, bytes) {
  const id = randomBytes(16).toString("hex");
  let pieces = 0;
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
    const piece = new Blob([bytes.subarray(start, start + PIECE_BYTES)]);
    const { statusCode } = await visitor.open(new URL("upload", desk.url).href, { id, number: pieces++, piece });
    expect(statusCode).toBe(204);
  }
  return JSON.stringify([{ id, pieces, name }]);
}

/** Adds to a world the owner's side of the review page: its latest link, and ways to open it and to send its forms. */
export function withReviewPage(world) {
  const link = () =>
    /http\S+\/review\/\S+/.exec(world.messages.findLast(({ body }) => body.includes("/review/")).body)[0];
  const open = (url = link(), form = undefined, method = undefined) => visitorTo(world).open(url, form, { method });
  return Object.assign(world, { link, open, post: (form) => open(link(), form) });
}
