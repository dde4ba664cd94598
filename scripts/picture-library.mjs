// sharp's native builds each run on one platform. Its WebAssembly build runs on all, so the bundles always use that.
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { build } from "esbuild";

const WASM_PACKAGE = "node_modules/@img/sharp-wasm32";

/** Lambda gets only this folder. The CLI reaches into it, so that the package holds the 9 MB once. */
const FOLDER = "dist/lambda";
const LOADER = "sharp-wasm32.cjs";

/** The loader stays a file of its own: it starts its threads from itself, and looks for the .wasm file beside itself. */
export async function buildPictureLibrary() {
  const result = await build({
    entryPoints: [join(WASM_PACKAGE, "index.cjs")],
    outfile: join(FOLDER, LOADER),
    bundle: true,
    minify: true,
    format: "cjs",
    platform: "node",
    target: "node20",
    metafile: true,
    logLevel: "error",
  });
  const lib = join(WASM_PACKAGE, "lib");
  const wasm = readdirSync(lib).find((name) => name.endsWith(".wasm"));
  copyFileSync(join(lib, wasm), join(FOLDER, wasm));
  return result;
}

/** The .wasm file holds further libraries, which only the package's README names. Some are under the LGPL. */
export function pictureLibraryNotice() {
  const read = (path) => readFileSync(path, "utf8").trim();
  const readme = read(join(WASM_PACKAGE, "README.md"));
  const listStart = readme.indexOf("This software contains third-party libraries");
  if (listStart < 0) throw new Error(`${WASM_PACKAGE}/README.md no longer lists the libraries that it holds.`);
  return [
    "The libraries in lambda/sharp-wasm32-*.node.wasm",
    `That file is an unchanged copy from @img/sharp-wasm32. You may replace it and lambda/${LOADER} with your own build.
Its sources and build scripts are at https://github.com/lovell/sharp and https://github.com/lovell/sharp-libvips.`,
    readme.slice(listStart),
    `Their versions: ${read(join(WASM_PACKAGE, "versions.json"))}`,
    read("scripts/licences/LGPL-3.0.txt"),
    read("scripts/licences/GPL-3.0.txt"),
  ].join("\n\n");
}

/** An esbuild plugin. It replaces the module in which sharp searches for a native build. */
export const withWasmSharp = {
  name: "with-wasm-sharp",
  setup(esbuild) {
    const loader = `./${posix.join(posix.relative(esbuild.initialOptions.outdir, FOLDER), LOADER)}`;
    esbuild.onLoad({ filter: /node_modules[\\/]sharp[\\/]dist[\\/]sharp\.mjs$/ }, () => ({
      contents: `import { createRequire } from "node:module";
        export default createRequire(import.meta.url)(${JSON.stringify(loader)});`,
    }));
  },
};
