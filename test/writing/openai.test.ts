import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { inspect } from "node:util";
import fc from "fast-check";
import { afterAll, beforeAll, beforeEach, expect, it } from "vitest";
import { parseSettings } from "../../functions/platform/settings.js";
import { createWriter } from "../../functions/writing/writer.js";
import { faithfulArticle } from "../support/model-server.js";

let requests;
let reply;
let spent;
const server = createServer(async (request, response) => {
  const body = await json(request);
  requests.push({ url: request.url, key: request.headers.authorization, body });
  const [status, answer] = reply(body);
  if (status) response.writeHead(status).end(JSON.stringify(answer));
  else response.destroy();
});
beforeAll(() => new Promise((resolve) => server.listen(0, "127.0.0.1", resolve)));
afterAll(() => server.close());
beforeEach(() => {
  requests = [];
  spent = [];
  reply = completion();
});

const completion =
  ({ finish = "stop", before = "", usage = { prompt_tokens: 900, completion_tokens: 100 } } = {}) =>
  ({ messages }) => {
    const content =
      before + JSON.stringify(faithfulArticle(JSON.parse(messages[1].content[0].text ?? messages[1].content)));
    return [200, { choices: [{ finish_reason: finish, message: { content } }], usage }];
  };

async function write(source = "Quince honey\n\nIt sells at the gate.", pictures = []) {
  const writer = { model: "openai:llama3:8b", baseUrl: `http://127.0.0.1:${server.address().port}/v1/` };
  const options = { apiKey: "key\n", signal: new AbortController().signal, onUsage: async (each) => spent.push(each) };
  const brief = { source, sourceName: "a.md", date: "2027-01-02", rules: [], recentTitles: [], pictures };
  return (await createWriter(parseSettings({ site: { title: "T" }, writer }), options)).write(brief);
}

it("writes through chat completions, past inline reasoning", async () => {
  reply = completion({ before: "<think>Start with {</think>" });
  expect((await write()).article.title.text).toBe("Quince honey");
  expect(requests).toMatchObject([{ url: "/v1/chat/completions", key: "Bearer key", body: { model: "llama3:8b" } }]);
  expect(spent).toEqual([{ inputTokens: 900, outputTokens: 100, usd: 0.021 }]);
});

const PICTURES = [{ name: "0123456789abcdef.png", description: "", after: "", bytes: Buffer.from("png") }];

it("sends pictures as data addresses, each after its label", async () => {
  await write(undefined, PICTURES);
  expect(requests[0].body.messages[1].content.slice(1)).toEqual([
    { type: "text", text: "Picture 1" },
    { type: "image_url", image_url: { url: "data:image/png;base64,cG5n" } },
  ]);
});

it.each([
  [400, "Invalid content type."],
  [404, "No endpoints found that support image input"],
  [413, "Request too large"],
  [500, "image input is not supported - hint: you may need to provide the mmproj"],
])("asks again without pictures after %i: %s", async (status, message) => {
  reply = (body) => (Array.isArray(body.messages[1].content) ? [status, { error: { message } }] : completion()(body));
  expect(await write(undefined, PICTURES)).toHaveProperty("article");
  expect(requests).toHaveLength(2);
});

it("guesses usage that is not reported", async () => {
  reply = completion({ usage: null });
  await write();
  expect(spent[0].inputTokens).toBeGreaterThan(500);
});

it("drops the fields that a server refuses", async () => {
  reply = (body) => {
    const field = ["response_format", "max_tokens"].find((name) => name in body);
    return field ? [400, { error: { message: `Unsupported parameter: ${field}` } }] : completion()(body);
  };
  expect(await write()).toHaveProperty("article");
  expect(requests).toHaveLength(3);
});

it("keeps a limit when told to use max_completion_tokens", async () => {
  const message =
    "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.";
  reply = (body) => (body.max_tokens ? [400, { error: { message } }] : completion()(body));
  await write();
  expect(requests[1].body.max_completion_tokens).toBe(16_000);
});

/** The wordings of vLLM's versions, and of OpenRouter, for a context of 8,192 tokens. */
const FULL_CONTEXT = [
  (input, output) =>
    `However, you requested ${input + output} tokens (${input} in the messages, ${output} in the completion).`,
  (input, output) =>
    `'max_tokens' or 'max_completion_tokens' is too large: ${output}. Your request has ${input} input tokens.`,
  (_, output) =>
    `However, you requested ${output} output tokens and your prompt contains at least ${Math.max(1, 8193 - output)} input tokens.`,
  (input, output) =>
    `However, you requested about ${input + output} tokens (${input} of text input, ${output} in the output).`,
];

it.each([0, 1, 2, 3])(
  "leaves room for the prompt in a small context, and blames only a source that leaves none (%i)",
  async (wording) => {
    const withInput = (input) => (body) => {
      const message = `This model's maximum context length is 8192 tokens. ${FULL_CONTEXT[wording](input, body.max_tokens)}`;
      return input + (body.max_tokens ?? 0) > 8192 ? [400, { object: "error", message }] : completion()(body);
    };
    reply = withInput(2000);
    expect(await write()).toHaveProperty("article");
    expect(requests.at(-1).body.max_tokens).toBeGreaterThanOrEqual(4000);
    reply = withInput(8000);
    await expect(write()).rejects.toThrow("cannot hold this source");
  },
);

it("takes the last value of the right shape, whatever stands around it", async () => {
  const remark = fc.constantFrom(
    "",
    "Here {it} is:",
    'A lone " and {',
    "```json\n",
    '{"note": "}"}',
    "Done }",
    '{"a": ',
  );
  await fc.assert(
    fc.asyncProperty(remark, remark, remark, async (before, between, after) => {
      reply = ({ messages }) => {
        const article = faithfulArticle(JSON.parse(messages[1].content));
        const [draft, final] = ["Draft", 'Final {"x"} }'].map((text) =>
          JSON.stringify({ ...article, title: { text } }),
        );
        const content = [before, draft, between, final, after].join("\n");
        return [200, { choices: [{ finish_reason: "stop", message: { content } }] }];
      };
      // An object that opens before the answer and closes after it has the answer as a part.
      fc.pre(!([before, between].includes('{"a": ') && after === "Done }"));
      expect((await write()).article.title.text).toBe('Final {"x"} }');
    }),
  );
});

it("notices a context that was cut without a word", async () => {
  const source = "We took honey from the hives today. ".repeat(5500);
  reply = completion({ usage: { prompt_tokens: 32_768, completion_tokens: 100 } });
  await expect(write(source)).rejects.toThrow("larger context");
  reply = completion({ usage: { prompt_tokens: 47_000, completion_tokens: 100 } });
  expect(await write(source)).toHaveProperty("article");
  expect(spent).toHaveLength(2);
});

it.each([
  ["a cut-off reply", completion({ finish: "length" }), "UnusableReplyError", "before the end"],
  ["a filtered reply", completion({ finish: "content_filter" }), "UnusableReplyError", "filtered"],
  ["no choice", () => [200, { choices: [] }], "UnusableReplyError", "malformed"],
  ["a full context", () => [400, "Quince exceeds the available context size"], "UnusableReplyError", "context"],
  ["throttling", () => [429, "Quince"], "TransientError", "429"],
  ["an outage", () => [503, "Quince"], "TransientError", "503"],
  ["an outage inside a 200", () => [200, { error: { code: 502, message: "Quince" } }], "TransientError", "502"],
  [
    "throttling inside a choice",
    () => [200, { choices: [{ finish_reason: "error", message: { content: "" }, error: { code: 429 } }] }],
    "TransientError",
    "429",
  ],
  ["no credit inside a 200", () => [200, { error: { code: 402, message: "Quince" } }], "Error", "credit"],
  ["flagged input", () => [403, { error: { message: "Quince was flagged" } }], "UnusableReplyError", "filtered"],
  ["a lost connection", () => [], "TransientError", "ECONNRESET"],
  ["no credit", () => [429, { error: { code: "insufficient_quota" } }], "Error", "credit"],
  ["a wrong key", () => [401, "Quince"], "Error", "API key"],
  ["an unknown model", () => [404, "Quince"], "Error", "has this model"],
  ["another kind of server", () => [200, "<html>Quince"], "Error", "writer.baseUrl"],
  ["an invalid request", () => [400, "Quince"], "Error", "writer.effort"],
])("reports %s", async (_, given, name, words) => {
  reply = given;
  const error = await write().catch((thrown) => thrown);
  expect(error).toMatchObject({ name, message: expect.stringContaining(words) });
  expect(error.message).toContain("openai:llama3:8b");
  expect(inspect(error)).not.toContain("Quince");
});
