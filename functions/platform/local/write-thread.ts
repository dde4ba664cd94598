import { Worker } from "node:worker_threads";

/** A daily run reads and writes fewer files than this, and so never pays for the thread. */
const START_AFTER = 200;
const BATCH = 16;

// Source text, since a bundle has no second file to start a thread from.
const PROGRAM = `
const fs = require("node:fs");
const { parentPort, workerData: ready } = require("node:worker_threads");
function write({ folder, partial, path, text }) {
  try {
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(partial, text, "utf8");
    fs.renameSync(partial, path);
    return true;
  } catch {
    return false;
  }
}
parentPort.on("message", (batch) => parentPort.postMessage(batch.map(write)));
Atomics.store(ready, 0, 1);`;

interface Write {
  folder: string;
  partial: string;
  path: string;
  text: string;
}

/** Writes files on a second core while the first renders the next ones. */
class WriteThread {
  private files = 0;
  private worker?: Worker;
  private readonly batch: Write[] = [];
  private readonly waiting: ((written: boolean) => void)[] = [];
  /** Shared memory, since synchronous writes give no event a chance to arrive. */
  private readonly ready = new Int32Array(new SharedArrayBuffer(4));

  /** Counts a file. Reads count too, so that the thread is ready by the time a large build begins to write. */
  count(): void {
    if (++this.files === START_AFTER) this.start();
  }

  /** False if the thread is not running or the write failed. The caller then writes, and meets any error, itself. */
  write(write: Write): Promise<boolean> | false {
    this.count();
    if (!Atomics.load(this.ready, 0)) return false;
    if (this.waiting.length === 0) this.worker?.ref();
    this.batch.push(write);
    if (this.batch.length === BATCH) this.send();
    else if (this.batch.length === 1) setImmediate(() => this.send());
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  private send(): void {
    if (this.batch.length > 0) this.worker?.postMessage(this.batch.splice(0));
  }

  private settle(results: boolean[]): void {
    for (const written of results) this.waiting.shift()?.(written);
    if (this.waiting.length === 0) this.worker?.unref();
  }

  private start(): void {
    this.worker = new Worker(PROGRAM, { eval: true, execArgv: [], workerData: this.ready })
      .on("message", (results) => this.settle(results))
      .on("error", () => {
        Atomics.store(this.ready, 0, 0);
        this.settle(this.waiting.map(() => false));
      });
    this.worker.unref();
  }
}

export const writeThread = new WriteThread();
