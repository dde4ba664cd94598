// Built as dist/cli/reading-thread.js. See read-many.ts.

import { parentPort, workerData } from "node:worker_threads";
import { FolderFiles } from "../../platform/local/folder-files.js";
import { readShare, type ThreadTask } from "./read-many.js";

const { dir, settings, slugsOfRuns, ...share }: ThreadTask = workerData;
const isFromRun = async (slugs: string[]) => slugs.some((slug) => slugsOfRuns.has(slug));
parentPort?.postMessage(await readShare({ files: new FolderFiles(dir), settings, isFromRun }, share, 1));
