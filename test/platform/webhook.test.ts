import fc from "fast-check";
import { expect, test } from "vitest";
import { inParts, postToWebhook } from "../../functions/platform/webhook.js";
import { serve } from "../support/http.js";

const PATH = "/api/webhooks/123456789012345678/to-ken";

test.each([PATH, `${PATH}/slack`])("Discord at %s gets all of a long message, and pings nobody", async (path) => {
  const discord = await serve(({ url, body }) => {
    const isAccepted = url === `${PATH}/slack` && JSON.parse(body).text.length <= 2000;
    return isAccepted ? [200, "ok"] : [400, '{"code": 50035, "message": "Invalid Form Body"}'];
  });
  const lines = Array.from({ length: 40 }, (_, n) => `note ${n}.md: ${"It is too thin. ".repeat(8)}`);
  await postToWebhook(discord.url + path, undefined, { subject: "@everyone", body: lines.join("\n") });
  const texts = discord.requests.map(({ body }) => JSON.parse(body).text);
  expect(texts.join("")).toBe(`@\u2060everyone\n${lines.join("\n")}`);
  expect(texts.map((text) => text.endsWith("\n"))).toEqual([true, true, true, false]);
});

test("any message fits five parts, keeps its start and its end, and is cut within no character or entity", () => {
  const piece = fc.tuple(fc.constantFrom("a", " ", "\n", "🐝", "&amp;"), fc.integer({ min: 1, max: 1500 }));
  fc.assert(
    fc.property(fc.array(piece, { minLength: 1, maxLength: 8 }), (pieces) => {
      const text = `start${pieces.map(([unit, count]) => unit.repeat(count)).join("")}!`;
      const parts = inParts(text);
      expect(parts.length).toBeLessThanOrEqual(5);
      for (const part of parts) {
        expect([part.length <= 2000, part.isWellFormed(), /&(?!amp;)/.test(part)]).toEqual([true, true, false]);
      }
      expect(parts.join("")).toMatch(/^start.*!$/s);
      if (!parts.at(-1).includes("left out")) expect(parts.join("")).toBe(text);
    }),
  );
});
