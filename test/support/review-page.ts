import { review } from "../../functions/desk/respond.js";

/** Adds to a world the owner's side of the review page: its latest link, and ways to open it and to send its forms. */
export function withReviewPage(world) {
  const link = () =>
    /http\S+/.exec(world.messages.findLast(({ subject }) => subject.includes("awaits your review")).body)[0];
  async function open(url = link(), form = undefined, method = form ? "POST" : "GET") {
    const body = form && Buffer.from(String(new URLSearchParams(form))).toString("base64");
    const { pathname: rawPath, search } = new URL(url);
    const event = {
      rawPath,
      rawQueryString: search.slice(1),
      requestContext: { http: { method } },
      body,
      isBase64Encoded: true,
    };
    const response = await review(async () => world.platform)(event, { getRemainingTimeInMillis: () => 60_000 });
    await world.idle();
    return response;
  }
  return Object.assign(world, { link, open, post: (form) => open(link(), form) });
}
