import { spawn } from "node:child_process";
import { once } from "node:events";
import { request as httpRequest } from "node:http";
import { buffer } from "node:stream/consumers";
import { onTestFinished, vi } from "vitest";
import { serve } from "./http.js";

function startServer(lambdaPort) {
  // moto's Step Functions engine sends its Lambda calls to MOTO_PORT.
  const env = { PATH: process.env.PATH, MOTO_PORT: lambdaPort, AWS_EC2_METADATA_DISABLED: "true" };
  const moto = spawn("moto_server", ["-H", "127.0.0.1", "-p", "0"], { env, stdio: ["ignore", "ignore", "pipe"] });
  onTestFinished(() => void moto.kill("SIGKILL"));
  return new Promise((resolve, reject) => {
    let said = "";
    moto.stderr.on("data", (chunk) => {
      said = (said + chunk).slice(-2000);
      const url = /Running on (http:\/\/127\.0\.0\.1:\d+)/.exec(said)?.[1];
      if (url) resolve(url);
    });
    moto.on("error", reject).on("exit", () => reject(new Error(`moto_server ended: ${said}`)));
  });
}

/**
 * moto for one test, behind an endpoint that records requests. Each gets its `service`, `caller` (the access key) and
 * `status`. Set `intercept(request, pass)` to play a service that moto cannot, or to lose a reply.
 */
export async function startMoto() {
  const moto = { intercept: (_request, pass) => pass() };
  const { url, requests } = await serve(async (request) => {
    const [caller, , , service] = /Credential=([^,]*)/.exec(request.headers.authorization)[1].split("/");
    Object.assign(request, { caller, service });
    const answer = await moto.intercept(request, () => (service === "s3" ? inTurn(request) : send(request)));
    request.status = answer?.[0];
    return answer;
  });
  const origin = await startServer(new URL(url).port);

  async function send({ method, url: path, headers: { expect, "transfer-encoding": _, ...headers }, bytes }) {
    const sized = { ...headers, "content-length": bytes?.length ?? 0 };
    const [response] = await once(httpRequest(origin, { method, path, headers: sized }).end(bytes), "response");
    return [response.statusCode, await buffer(response), response.headers];
  }

  /** moto judges the conditions of a put and a delete, but ignores those of a copy. */
  async function judged(request) {
    const { authorization, host, "x-amz-copy-source": source, ...headers } = request.headers;
    if (!source) return send(request);
    const etagOf = async (path) =>
      (await send({ method: "HEAD", url: path, headers: { authorization, host } }))[2].etag;
    const [from, to] = [await etagOf(`/${source}`), await etagOf(request.url.split("?")[0])];
    const refused = from && (from !== headers["x-amz-copy-source-if-match"] || (to && headers["if-none-match"]));
    return refused ? [412, "<Error><Code>PreconditionFailed</Code></Error>"] : send(request);
  }

  // moto's threads share no lock, so a condition is atomic only if its requests come one at a time.
  let last = Promise.resolve();
  function inTurn(request) {
    last = last.then(() => judged(request)).catch(() => undefined);
    return last;
  }

  const config = JSON.stringify({ stepfunctions: { execute_state_machine: true } });
  await fetch(`${origin}/moto-api/config`, { method: "POST", body: config });
  vi.stubEnv("AWS_ENDPOINT_URL", url);
  onTestFinished(() => void vi.unstubAllEnvs());
  return Object.assign(moto, { url, requests });
}
