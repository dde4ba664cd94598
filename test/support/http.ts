import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close(() => {});
  });
  return `http://127.0.0.1:${server.address().port}`;
}

/** A loopback server for this test. It records requests, and `answer` gives `[status, body, headers]`. */
export async function serve(answer = (_request) => [200, "ok"]) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const bytes = await buffer(incoming).catch(() => Buffer.alloc(0));
    const request = {
      method: incoming.method,
      url: incoming.url,
      headers: incoming.headers,
      bytes,
      body: String(bytes),
    };
    requests.push(request);
    const answered = await answer(request);
    // No answer stands for a reply that was lost on the way.
    if (!answered) response.destroy();
    else response.writeHead(answered[0], answered[2]).end(answered[1]);
  });
  return { url: await listen(server), requests };
}
