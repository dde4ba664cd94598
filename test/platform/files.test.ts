import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { FolderFiles } from "../../functions/platform/local/folder-files.js";
import { startAws } from "../support/aws.js";
import { scratch } from "../support/scratch.js";
import { filesContract, lostReplyContract } from "./files-contract.js";
import { bucketAt } from "./sides.js";

describe("Files in a folder", () => {
  filesContract(() => {
    const dir = scratch();
    return { files: new FolderFiles(dir, {}), addFolder: (name) => mkdirSync(join(dir, name), { recursive: true }) };
  });
});

describe("Files on S3", () => {
  async function open() {
    const aws = await startAws();
    return { aws, ...bucketAt(aws) };
  }
  filesContract(open);
  lostReplyContract(open);

  const error = (status, code) => [status, `<Error><Code>${code}</Code></Error>`];

  test("never reads a 403 as absent", async () => {
    const { aws, files } = await open();
    aws.intercept = () => error(403, "AccessDenied");
    await expect(files.get("a")).rejects.toMatchObject({ name: "UnreadableFileError", obstacle: "denied by S3" });
  });

  test("a refused upload names the file, the right that is missing and the remedy", async () => {
    const { aws, files } = await open();
    aws.intercept = () => error(403, "AccessDenied");
    await expect(files.put("inbox/a.md", "a")).rejects.toThrow(/s3:PutObject for s3:\/\/\w+\/inbox\/a.md. Allow/);
    await expect(files.list("inbox/")).rejects.toThrow("s3:ListBucket");
    await expect(files.remove(["inbox/a.md"])).rejects.toThrow(/s3:DeleteObject .*inbox\/a.md/);
  });

  test("a move copies no annotations, for which it has no rights", async () => {
    const { aws, files } = await open();
    await files.put("a", "text");
    const copiesAnnotations = ({ headers }) =>
      headers["x-amz-copy-source"] && headers["x-amz-object-annotation-directive"] !== "EXCLUDE";
    aws.intercept = (request, pass) => (copiesAnnotations(request) ? error(403, "AccessDenied") : pass());
    expect(await files.move("a", "b", (await files.stat("a")).version)).toBe("moved");
  });

  test("tries again after a 409, and calls a lasting one a passing fault", async () => {
    const { aws, files } = await open();
    let conflicts = 2;
    aws.intercept = (_request, pass) => (conflicts-- > 0 ? error(409, "ConditionalRequestConflict") : pass());
    expect(await files.put("a", "first", { ifVersion: null })).toBe(true);
    conflicts = 100;
    await expect(files.put("b", "first", { ifVersion: null })).rejects.toMatchObject({ name: "TransientError" });
  });

  test("reports a delete that failed inside a successful reply", async () => {
    const { aws, files } = await open();
    aws.intercept = () => [200, "<DeleteResult><Error><Key>a</Key><Code>AccessDenied</Code></Error></DeleteResult>"];
    await expect(files.remove(["a"])).rejects.toThrow("S3 did not delete a: AccessDenied.");
  });

  test("keeps a source that is replaced between its copy and its delete", async () => {
    const { aws, files } = await open();
    await files.put("a", "old");
    aws.intercept = async ({ method }, pass) => {
      if (method === "DELETE") await files.put("a", "newer");
      return pass();
    };
    expect(await files.move("a", "b", (await files.get("a")).version)).toBe("changed");
    expect(String(Buffer.from((await files.get("a")).body))).toBe("newer");
  });
});
