import { type JobResult, type JobRun, processBatch } from "dawnpost/job";

const PAGES = ["https://example.com/", "https://example.com/prices"];

export const handler = (run: JobRun): Promise<JobResult> =>
  processBatch(run, {
    items: PAGES,
    // With the day in the id, each page is checked once a day, and a retry takes only those that failed.
    id: (url) => `${run.due_at.slice(0, 10)} ${url}`,
    async process(url) {
      const { ok, status } = await fetch(url, { method: "HEAD", signal: AbortSignal.timeout(10_000) });
      if (!ok) throw new Error(`answered ${status}`);
    },
  });
