// Built as dist/cli/reading-thread.js. See read-many.ts.

import { parentPort, workerData } from "node:worker_threads";
import { FolderFiles } from "../../platform/local/folder-files.js";
import { readingWith, type ThreadTask, untakenIn } from "./read-many.js";

const { dir, settings, slugsOfRuns, ...share }: ThreadTask = workerData;
const isFromRun = async (slugs: string[]) => slugs.some((slug) => slugsOfRuns.has(slug));
const read = readingWith({ files: new FolderFiles(dir), settings, isFromRun });
for (const key of untakenIn(share)) parentPort?.postMessage(await read(key));
// An empty message says that there are no more.
parentPort?.postMessage(undefined);
