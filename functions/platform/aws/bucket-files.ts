import { setTimeout as sleep } from "node:timers/promises";
import {
  CopyObjectCommand,
  DeleteObjectCommand,
  DeleteObjectsCommand,
  GetObjectCommand,
  HeadObjectCommand,
  PutObjectCommand,
  paginateListObjectsV2,
  type S3Client,
} from "@aws-sdk/client-s3";
import { TransientError } from "../errors.js";
import type { FileEntry, Files, PutOptions, StoredFile } from "../seams.js";
import { statusOf, tolerate } from "./client-config.js";

/** False if the request's condition did not hold, or the object that it names is gone. */
async function held(send: () => Promise<unknown>, retries = 3): Promise<boolean> {
  try {
    await send();
    return true;
  } catch (cause) {
    if (statusOf(cause) === 412 || (cause as Error).name === "NoSuchKey") return false;
    if (statusOf(cause) !== 409) throw cause;
    // The SDK does not retry a race, and no state machine stands behind the review page or the CLI.
    if (retries === 0) throw new TransientError("Two writers changed one S3 object at once.", { cause });
    await sleep(Math.random() * 200);
    return held(send, retries - 1);
  }
}

export class BucketFiles implements Files {
  constructor(
    private readonly client: S3Client,
    private readonly Bucket: string,
  ) {}

  async list(folder: string): Promise<FileEntry[]> {
    const entries: FileEntry[] = [];
    for await (const page of paginateListObjectsV2({ client: this.client }, { Bucket: this.Bucket, Prefix: folder })) {
      for (const { Key = "", ETag = "", LastModified, Size = 0 } of page.Contents ?? []) {
        // The console's folders are empty objects.
        if (!Key.endsWith("/")) entries.push({ key: Key, version: ETag, modified: Number(LastModified), size: Size });
      }
    }
    return entries;
  }

  async stat(key: string): Promise<FileEntry | undefined> {
    const head = await this.head(key);
    return (
      head && { key, version: head.ETag ?? "", modified: Number(head.LastModified), size: head.ContentLength ?? 0 }
    );
  }

  async get(Key: string): Promise<StoredFile | undefined> {
    const { Bucket, client } = this;
    const object = await client.send(new GetObjectCommand({ Bucket, Key })).catch(tolerate("NoSuchKey"));
    return object?.Body && { body: await object.Body.transformToByteArray(), version: object.ETag ?? "" };
  }

  async put(Key: string, body: Uint8Array | string, options: PutOptions = {}): Promise<boolean> {
    // The SDK takes an empty string for a stream of unknown length, and prints a warning.
    const Body = typeof body === "string" ? Buffer.from(body) : body;
    const { ifVersion, contentType: ContentType, cacheControl: CacheControl } = options;
    const condition = ifVersion === null ? { IfNoneMatch: "*" } : { IfMatch: ifVersion };
    const command = new PutObjectCommand({ Bucket: this.Bucket, Key, Body, ContentType, CacheControl, ...condition });
    if (await held(() => this.client.send(command))) return true;
    // The write may have landed, lost its reply, and met itself on the SDK's retry.
    const existing = await this.get(Key);
    return existing !== undefined && Buffer.from(Body).equals(existing.body);
  }

  private head(Key: string) {
    return this.client.send(new HeadObjectCommand({ Bucket: this.Bucket, Key })).catch(tolerate("NotFound"));
  }

  async move(from: string, to: string, version: string): Promise<"moved" | "taken" | "changed"> {
    const { Bucket, client } = this;
    // A copy of a multipart upload gets another ETag, so it carries the original's.
    const copiedFrom = version.replaceAll('"', "");
    const copy = new CopyObjectCommand({
      Bucket,
      Key: to,
      CopySource: `${Bucket}/${from.split("/").map(encodeURIComponent).join("/")}`,
      CopySourceIfMatch: version,
      IfNoneMatch: "*",
      MetadataDirective: "REPLACE",
      Metadata: { "copied-from": copiedFrom },
      // Copying tags would need the right to read them.
      TaggingDirective: "REPLACE",
    });
    if (!(await held(() => client.send(copy)))) {
      const [source, target] = await Promise.all([this.head(from), this.head(to)]);
      if (source?.ETag !== version) return "changed";
      if (target?.ETag !== version && target?.Metadata?.["copied-from"] !== copiedFrom) return "taken";
    }
    const remove = new DeleteObjectCommand({ Bucket, Key: from, IfMatch: version });
    if (await held(() => client.send(remove))) return "moved";
    return (await this.head(from)) ? "changed" : "moved";
  }

  async remove(keys: string[]): Promise<void> {
    for (let start = 0; start < keys.length; start += 1000) {
      const Delete = { Objects: keys.slice(start, start + 1000).map((Key) => ({ Key })), Quiet: true };
      const { Errors: [error] = [] } = await this.client.send(
        new DeleteObjectsCommand({ Bucket: this.Bucket, Delete }),
      );
      if (error) throw new Error(`S3 did not delete ${error.Key}: ${error.Code}.`);
    }
  }
}
