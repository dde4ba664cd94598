import fs from "node:fs";
import { expect, test, vi } from "vitest";
import { FolderFiles } from "../../functions/platform/local/folder-files.js";
import { scratch } from "../support/scratch.js";

test("many writes move to a thread, land whole, and still report a fault", async () => {
  const files = new FolderFiles(scratch(), { flush: false });
  const ownWrites = vi.spyOn(fs, "writeFileSync");
  const writeAll = (text) => Promise.all(Array.from({ length: 50 }, (_, n) => files.put(`${n}/a`, text + n)));
  await vi.waitFor(
    async () => {
      ownWrites.mockClear();
      await writeAll("é");
      expect(ownWrites).not.toHaveBeenCalled();
    },
    { timeout: 30_000 },
  );
  await writeAll("ü");
  await expect(files.put("7", "a folder has this name")).rejects.toThrow(/EISDIR|EPERM/);
  expect(await files.list("")).toHaveLength(50);
  for (let n = 0; n < 50; n++) expect(`${(await files.get(`${n}/a`)).body}`).toBe(`ü${n}`);
});
