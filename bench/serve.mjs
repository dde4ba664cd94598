import { spawn } from "node:child_process";
import { once } from "node:events";

/** Starts `dawnpost serve` on a free port. */
export async function serve([program, ...args], dir) {
  const server = spawn(program, [...args, "serve", "--port", "0", "--dir", dir], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const { origin } = new URL(/http\S+/.exec(await once(server.stdout, "data"))[0].replace("localhost", "127.0.0.1"));
  return { origin, close: () => server.kill() };
}
