import { createServer } from "node:http2";
import { text as readText } from "node:stream/consumers";
import sharp from "sharp";

export interface ModelRequest {
  kind: "write" | "repair" | "judge" | "join" | "probe";
  modelId: string;
  /** The system prompt and the user message. */
  prompt: string;
  /** The numbered source, as the model was shown it. */
  passages: { n: number; text: string }[];
  /** For the judge: what it must give a verdict on. */
  items: { id: number; kind: string; text: string }[];
  /** The user message's fields. */
  data: Record<string, unknown>;
  /** The attached pictures, by their labels. */
  pictures: Map<string, Buffer>;
  /** The Converse request as sent. */
  body: Record<string, unknown>;
}

export interface ModelReply {
  status: number;
  body: unknown;
  errorType?: string;
}

/** Returning undefined gives the default reply. A promise that never settles is a model that hangs. */
export type Replier = (request: ModelRequest) => ModelReply | undefined | Promise<ModelReply | undefined>;

/** What every reply reports. At the default model's prices it costs $0.007. */
export const USAGE = { inputTokens: 1000, outputTokens: 500, totalTokens: 1500 };

export const blocksReply = (content: object[], stopReason = "end_turn"): ModelReply => ({
  status: 200,
  body: { output: { message: { role: "assistant", content } }, stopReason, usage: USAGE, metrics: { latencyMs: 1 } },
});

export const textReply = (text: string, stopReason?: string) => blocksReply([{ text }], stopReason);

export const jsonReply = (value: unknown, stopReason?: string) => textReply(JSON.stringify(value), stopReason);

/** An article that repeats the first passages, titled by the first line. */
export function faithfulArticle({ passages }: Pick<ModelRequest, "passages">) {
  const sentences = passages.slice(0, 12).map(({ n, text }) => ({ text: text.replace(/^#+ /gm, ""), cites: [n] }));
  const start = ({ text, cites }) => ({ text: text.split(/\n|(?<=\p{L}{4}[.!?]) /u)[0], cites });
  return {
    thin: false,
    private: false,
    reason: "",
    withheld: [],
    title: start(sentences[0]),
    description: start(sentences[1] ?? sentences[0]),
    tags: ["notes"],
    blocks: sentences.slice(sentences.length > 1 ? 1 : 0).map((each) => ({ kind: "paragraph", sentences: [each] })),
  };
}

/** The faithful article, with fields replaced: `{ blocks: [] }` is an empty one. */
export const articleReply = (request: ModelRequest, changes = {}) =>
  jsonReply({ ...faithfulArticle(request), ...changes });

/** The faithful article and one more sentence, which cites passage 1. */
export function addedSentenceReply(request: ModelRequest, text: string) {
  const added = { kind: "paragraph", sentences: [{ text, cites: [1] }] };
  return articleReply(request, { blocks: [...faithfulArticle(request).blocks, added] });
}

export const INVENTED_SENTENCE = "It drew 987,654 visitors.";

export const inventedFigureReply = (request: ModelRequest) => addedSentenceReply(request, INVENTED_SENTENCE);

export const thinReply = (reason = "It holds no facts.") => jsonReply({ thin: true, reason });

/** All is supported but the items that hold `unsupported`. */
export const verdictOn = ({ items }: Pick<ModelRequest, "items">, unsupported?: string) => ({
  verdicts: items.map(({ id, text }) => {
    const supported = unsupported === undefined || !text.includes(unsupported);
    return {
      id,
      problem: supported ? "" : "The source does not say this.",
      supported,
      disclosure: "",
      discloses: false,
    };
  }),
  informative: true,
  brokenRules: [],
});

/** An all-supported verdict, with fields replaced: `{ informative: false }`, or `{ verdicts: [] }` for none. */
export const verdictReply = (request: ModelRequest, changes = {}) => jsonReply({ ...verdictOn(request), ...changes });

const COLOUR_BY_STRONG_CHANNELS = { r: "red", g: "green", b: "blue", rg: "yellow", "": "black" };

/** Looks at the middle of each square. */
async function coloursOn(card: Buffer) {
  const { data, info } = await sharp(card).removeAlpha().raw().toBuffer({ resolveWithObject: true });
  return [60, 160, 260, 360, 460].map((x) => {
    const pixel = data.subarray((60 * info.width + x) * 3);
    return COLOUR_BY_STRONG_CHANNELS[[..."rgb"].filter((_, channel) => pixel[channel] > 127).join("")];
  });
}

/** An all-supported verdict from a judge that sees. It clears every picture but those with these numbers. */
export async function seeingReply(request: ModelRequest, privateOnes: number[] = [], changes = {}) {
  const card = request.pictures.get("Test card");
  const pictures = [...request.pictures.keys()].slice(0, -1).map((_, index) => {
    const discloses = privateOnes.includes(index + 1);
    return { n: index + 1, shows: "A hive.", disclosure: discloses ? "A face." : "", discloses };
  });
  return verdictReply(request, { testCard: card ? await coloursOn(card) : [], pictures, ...changes });
}

/** Rejects the items that hold `text`, by default the last one. */
export const unsupportedReply = (request: ModelRequest, text = request.items.at(-1)?.text) =>
  jsonReply(verdictOn(request, text));

/** Finds that the items which hold `text` give something private away, though the source supports them. */
export const disclosingReply = (request: ModelRequest, text: string) =>
  verdictReply(request, {
    verdicts: verdictOn(request).verdicts.map((verdict, index) =>
      request.items[index].text.includes(text) ? { ...verdict, discloses: true, disclosure: "An illness." } : verdict,
    ),
  });

/** A reply that would pass, but for the reason it stopped. */
export const stopReply = (request: ModelRequest, stopReason: string) =>
  jsonReply(request.kind === "judge" ? verdictOn(request) : faithfulArticle(request), stopReason);

const STATUS = {
  AccessDeniedException: 403,
  InternalServerException: 500,
  ModelErrorException: 424,
  ModelNotReadyException: 429,
  ModelTimeoutException: 408,
  ResourceNotFoundException: 404,
  ServiceUnavailableException: 503,
  ThrottlingException: 429,
  UnrecognizedClientException: 403,
  ValidationException: 400,
};

export const errorReply = (errorType: keyof typeof STATUS, message = "The request failed."): ModelReply => ({
  status: STATUS[errorType],
  errorType,
  body: { message },
});

export function defaultReply(request: ModelRequest): ModelReply {
  if (request.kind === "probe") return thinReply();
  if (request.kind === "join") return jsonReply({ subject: "", sameSubject: [] });
  return request.kind === "judge" ? verdictReply(request) : articleReply(request);
}

function requestOf(path: string, body): ModelRequest {
  const { content } = body.messages[0];
  const user = content[0].text;
  const data = user.startsWith("{") ? JSON.parse(user) : {};
  const { passages, article, repair } = data;
  const labelled = content.flatMap(({ image }, index) =>
    image ? [[content[index - 1].text, Buffer.from(image.source.bytes, "base64")]] : [],
  );
  return {
    kind: (article && "judge") || (repair && "repair") || (passages && "write") || (data.others && "join") || "probe",
    modelId: decodeURIComponent(path.split("/")[2]),
    prompt: `${body.system[0].text}\n\n${user}`,
    passages: passages ?? [],
    items: article ?? [],
    data,
    pictures: new Map(labelled),
    body,
  };
}

/** Bedrock Converse on loopback. Point AWS_ENDPOINT_URL_BEDROCK_RUNTIME at `url`, and assign `reply` at any time. */
export async function startModelServer(reply: Replier = defaultReply) {
  const sessions = new Set<{ destroy(): void }>();
  const server = createServer(async (incoming, response) => {
    const sent = await readText(incoming).catch(() => "");
    if (incoming.aborted) return;
    const request = requestOf(incoming.url, JSON.parse(sent));
    model.requests.push(request);
    const { status, body, errorType } = (await model.reply(request)) ?? defaultReply(request);
    if (response.stream.destroyed) return;
    response.writeHead(status, {
      "content-type": "application/json",
      ...(errorType && { "x-amzn-errortype": errorType }),
    });
    response.end(JSON.stringify(body));
  });
  server.on("session", (session) => sessions.add(session));
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const model = {
    url: `http://127.0.0.1:${(server.address() as { port: number }).port}`,
    requests: [] as ModelRequest[],
    reply,
    async close() {
      for (const session of sessions) session.destroy();
      await new Promise((resolve) => server.close(resolve));
    },
  };
  return model;
}
