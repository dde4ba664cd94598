import { exec } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { cameraJpeg, expectUprightAndClean } from "../site/pictures.js";
import { node24 } from "../support/lambdas.js";

const root = mkdtempSync(join(tmpdir(), "dawnpost-test-"));
afterAll(() => rmSync(root, { recursive: true, force: true }));
const NODES = { "this Node": process.execPath, "Node 24": node24() };

/** Runs a command as a user would, with nothing of this checkout on the PATH or in npm's variables. */
function sh(command, cwd, node = process.execPath) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_registry)|NODE_(ENV|PATH)|INIT_CWD)/.test(name),
  );
  const path = process.env.PATH.split(delimiter).filter((folder) => !folder.includes("node_modules"));
  const env = {
    ...Object.fromEntries(inherited),
    PATH: [dirname(node), ...path].join(delimiter),
    npm_config_yes: "false",
  };
  return new Promise((done, fail) => {
    exec(command, { cwd, env }, (error, stdout, stderr) =>
      error ? fail(new Error(`${command}\n${stdout}${stderr}`)) : done(stdout.trim()),
    );
  });
}

function folder(...parts) {
  mkdirSync(join(root, ...parts), { recursive: true });
  return join(root, ...parts);
}

const install = (what, cwd, node) => sh(`npm install --prefer-offline --no-audit --no-fund ${what}`, cwd, node);

const SYNTH = "npx cdk synth --quiet --no-notices";
const typesIn = (cwd, stack) =>
  Object.values(JSON.parse(readFileSync(join(cwd, `cdk.out/${stack}.template.json`), "utf8")).Resources).map(
    ({ Type }) => Type,
  );

// A repository of the working tree, so that uncommitted changes count and no build touches this checkout's dist/.
const repository = folder("repository");
let tarball;
beforeAll(async () => {
  const files = (await sh("git ls-files --cached --others --exclude-standard", ".")).split("\n").filter(existsSync);
  for (const file of files) cpSync(file, join(repository, file));
  await sh(
    "git init -q && git add -A && git -c user.name=Test -c user.email=test@example.com commit -qm Test",
    repository,
  );
  symlinkSync(resolve("node_modules"), join(repository, "node_modules"));
  tarball = join(repository, (await sh("npm pack --silent", repository)).split("\n").at(-1));
});

describe.each([
  ["npm pack's tarball", "tarball", () => tarball, process.execPath],
  // This one is built during the install, so it shows that the build works on Node 24 too.
  ["a git URL", "git", () => `git+file://${repository}`, node24()],
])("installed from %s in an empty folder", (_source, name, specifier, installer) => {
  const home = folder(name);
  beforeAll(() => install(specifier(), home, installer), 600_000);

  // One Node makes its site in the folder itself, and the other in a subfolder.
  test.each(Object.entries(NODES))("the sample site posts an article and synthesizes on %s", async (_node, node) => {
    const subfolder = node === installer ? "my site" : ".";
    await sh(`npx dawnpost init --sample "${subfolder}"`, home, node);
    const site = join(home, subfolder);
    writeFileSync(join(site, "pages/photo.md"), "# Photo\n\n![The orchard](orchard.jpg)");
    writeFileSync(join(site, "pages/orchard.jpg"), await cameraJpeg());
    const [, slug] = /^\[posted\] (\S+)$/.exec(await sh("npx dawnpost run", site, node));
    expect(readFileSync(join(site, "public/posts", slug, "index.html"), "utf8")).toContain("compost");
    await expectUprightAndClean(readFileSync(join(site, "public/photo/orchard.jpg")));
    await sh(`${SYNTH} -c env=prod`, site, node);
    expect(typesIn(site, "dawnpost-prod")).toContain("AWS::CloudFront::Distribution");
  });

  test("it holds what the docs point to, and no sources", () => {
    const has = (path) => existsSync(join(home, "node_modules/dawnpost", path));
    const wanted = ["LICENSE", "dist/THIRD-PARTY-NOTICES.txt", "docs/runbook.md", "events/rerun.json"];
    expect([...wanted, "functions", "test"].filter(has)).toEqual(wanted);
  });
});

describe("a user's own CDK app", () => {
  const app = folder("own-app");
  const USES_PUBLISHER = `
import { Publisher } from "dawnpost";
new Publisher(stack, "Publisher", { monitor, settings: { site: { title: "Notes" }, review: "always" } });
// @ts-expect-error The types are real, so they refuse this.
export const wrong: ConstructorParameters<typeof Publisher>[2] = { monitor, settings: { site: { title: 1 } } };
`;
  beforeAll(async () => {
    const cdk = resolve("node_modules/aws-cdk/bin/cdk");
    await sh(`node "${cdk}" init app --language typescript --generate-only --no-notices`, app);
    // Its jest is a third of the install, and has no part in this.
    await sh("npm pkg delete devDependencies.jest devDependencies.@swc/core devDependencies.@swc/jest", app);
    await install(`${tarball} esbuild`, app);
    const example = join(app, "node_modules/dawnpost/examples/scheduled-job");
    cpSync(join(example, "handler.ts"), join(app, "handler.ts"));
    writeFileSync(join(app, "bin/own-app.ts"), readFileSync(join(example, "app.ts"), "utf8") + USES_PUBLISHER);
  }, 600_000);

  // As cdk init makes it, the app runs tsc in strict mode and then tsx.
  test.each(["commonjs", "module"])("as %s, type-checks, synthesizes and bundles its handler", async (type) => {
    await sh(`npm pkg set type=${type}`, app);
    rmSync(join(app, "cdk.out"), { recursive: true, force: true });
    // The app has the newest library, which no CDK command for Node 20 may be able to read. So it is run by itself.
    const { app: command } = JSON.parse(readFileSync(join(app, "cdk.json"), "utf8"));
    await sh(`export CDK_OUTDIR=cdk.out && ${command}`, app);
    expect(typesIn(app, "LinkCheck").filter((each) => each === "AWS::Scheduler::Schedule")).toHaveLength(4);
    const call = `require("./index.js").handler({ due_at: "" }).catch((error) => console.log(error.message))`;
    const bundle = folder(`bundle-${type}`);
    await sh(`cp cdk.out/asset.*/index.js "${bundle}"`, app);
    expect(await sh(`node -e '${call}'`, bundle, node24())).toMatch(/^DAWNPOST_ENV is not set/);
  });

  test.each(Object.entries(NODES))("plain require and import work on %s", async (_node, node) => {
    const names = "console.log(typeof ScheduledJob, typeof processBatch)";
    const required = `const { ScheduledJob } = require("dawnpost"), { processBatch } = require("dawnpost/job"); ${names}`;
    const imported = `import { ScheduledJob } from "dawnpost"; import { processBatch } from "dawnpost/job"; ${names}`;
    expect(await sh(`node --input-type=commonjs -e '${required}'`, app, node)).toBe("function function");
    expect(await sh(`node --input-type=module -e '${imported}'`, app, node)).toBe("function function");
  });
});
