import { fork } from "node:child_process";
import { once } from "node:events";
import { cpSync } from "node:fs";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { startModelServer } from "./model-server.js";
import { scratch } from "./scratch.js";
import { entryOf, REGION } from "./template.js";

export function node24() {
  if (!process.env.NODE_24) throw new Error("Set NODE_24 to the path of a Node 24 program, as .ci/run does.");
  return process.env.NODE_24;
}

/**
 * Runs a stack's functions on Node 24, from a copy of the bundles that has no node_modules in reach. Each has the
 * template's environment, its entry's name as its access key, and a model server of its own, so that every request
 * can be traced to its function. Assign `reply` to change what the model says.
 */
export function startLambdas(stack, endpoint) {
  const code = scratch();
  cpSync("dist/lambda", code, { recursive: true });
  const lambdas = { output: [], modelCalls: [], reply: (_request) => undefined, invoke };
  const [warm, queues, endings] = [new Map(), new Map(), []];
  onTestFinished(() => Promise.all(endings.map((end) => end())));

  async function coldStart(lambda) {
    const caller = entryOf(lambda);
    const model = await startModelServer((request) => {
      lambdas.modelCalls.push({ caller, service: "bedrock", ...request });
      return lambdas.reply(request);
    });
    const env = {
      ...lambda.Environment.Variables,
      _HANDLER: lambda.Handler,
      AWS_REGION: REGION,
      AWS_ACCESS_KEY_ID: caller,
      AWS_SECRET_ACCESS_KEY: "test",
      AWS_ENDPOINT_URL: endpoint,
      AWS_ENDPOINT_URL_BEDROCK_RUNTIME: model.url,
      AWS_EC2_METADATA_DISABLED: "true",
    };
    const options = { execPath: node24(), execArgv: [], cwd: code, env, silent: true };
    const child = fork(resolve("test/support/lambda-runtime.mjs"), options);
    endings.push(model.close, () => child.kill());
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on("line", (line) => lambdas.output.push({ caller, line }));
    }
    const died = once(child, "close").then(() => {
      const said = lambdas.output.filter((each) => each.caller === caller).map(({ line }) => line);
      return [{ error: { errorType: "Runtime.ExitError", errorMessage: `${caller}: ${said.slice(-20).join("\n")}` } }];
    });
    const answer = async () => (await Promise.race([once(child, "message"), died]))[0];
    const { error } = await answer();
    return (event) => {
      if (error) return { error };
      child.send({ event, deadline: Date.now() + lambda.Timeout * 1000 });
      return answer();
    };
  }

  /** Gives `{ result }` or `{ error }`. `name` is an entry or an ARN. */
  function invoke(name, event) {
    const lambda = stack.all("Lambda::Function").find((each) => each.arn === name || entryOf(each) === name);
    if (!warm.has(lambda)) warm.set(lambda, coldStart(lambda));
    const turn = Promise.all([warm.get(lambda), queues.get(lambda)]).then(([call]) => call(event));
    queues.set(lambda, turn);
    return turn;
  }
  return lambdas;
}
