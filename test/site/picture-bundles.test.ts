import { fork } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { scratch } from "../support/scratch.js";
import { startWorld } from "../support/world.js";
import { cameraJpeg, expectUprightAndClean } from "./pictures.js";
import { postText } from "./support.js";

/** Runs the built Deploy function once, in a process of its own, from the bundles in `code`. */
async function invokeDeploy(code, event) {
  const env = { ...process.env, DAWNPOST_ENV: "test", _HANDLER: "deploy.handler" };
  const lambda = fork(resolve("test/support/lambda-runtime.mjs"), { cwd: code, env, execArgv: [], stdio: "ignore" });
  onTestFinished(() => lambda.kill());
  await once(lambda, "message");
  lambda.send({ event, deadline: Date.now() + 600_000 });
  const [{ result, error }] = await once(lambda, "message");
  if (error) throw new Error(error.errorMessage);
  return result;
}

/** A deployment with one photo, whose Deploy step is a copy of the bundles with no node_modules in reach. */
async function deploymentWithPhoto() {
  const world = await startWorld("aws", {}, { start: null });
  const code = scratch();
  cpSync("dist/lambda", code, { recursive: true });
  let state;
  world.around = async (step, call) => {
    state = step === "Deploy" ? await invokeDeploy(code, state) : await call();
    return state;
  };
  await world.platform.files.put("posts/a.md", postText({ date: "2020-01-01", body: "![](a.jpg)" }));
  await world.platform.files.put("posts/a.jpg", await cameraJpeg());
  const removeLibrary = () =>
    rmSync(
      join(
        code,
        readdirSync(code).find((name) => name.endsWith(".wasm")),
      ),
    );
  return { world, removeLibrary, build: () => world.run({ errand: "build" }) };
}

test("the Deploy bundle cleans a photo, and does not load the library while no picture changes", async () => {
  const { world, removeLibrary, build } = await deploymentWithPhoto();
  expect(await build()).not.toContain("[failed]");
  await expectUprightAndClean((await world.platform.publicFiles.get("posts/a/a.jpg")).body);

  removeLibrary();
  await world.platform.files.put("pages/about.md", "# About");
  expect(await build()).not.toContain("[failed]");
  expect(await world.page("about/index.html")).toContain("About");
});

test("a library that does not load fails the deploy, and is not blamed on the picture", async () => {
  const { world, removeLibrary, build } = await deploymentWithPhoto();
  removeLibrary();
  expect(await build()).toMatch(/^\[failed\].*\.wasm/);
  expect(await world.page("posts/a/a.jpg")).toBeUndefined();
});
