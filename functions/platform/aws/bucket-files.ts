import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import {
  type _Object,
  CopyObjectCommand,
  DeleteObjectCommand,
  DeleteObjectsCommand,
  GetObjectCommand,
  HeadObjectCommand,
  PutObjectCommand,
  paginateListObjectsV2,
  type S3Client,
} from "@aws-sdk/client-s3";
import { TransientError, UnmovableFileError, UnreadableFileError } from "../errors.js";
import type { Obstacle } from "../obstacles.js";
import type { FileEntry, Files, ListOptions, PutOptions, StoredFile } from "../seams.js";
import { statusOf, tolerate } from "./client-config.js";

/** The most that one CopyObject takes. */
const MAX_MOVED_BYTES = 5 * 2 ** 30;
const MIN_PART_BYTES = 5 * 2 ** 20;
const MAX_PARTS = 10_000;

function obstacleOf({ Size = 0, StorageClass, RestoreStatus }: _Object): Obstacle | undefined {
  if (Size > MAX_MOVED_BYTES) return "too large to move";
  const isArchived = StorageClass === "GLACIER" || StorageClass === "DEEP_ARCHIVE";
  return isArchived && !RestoreStatus?.RestoreExpiryDate ? "archived" : undefined;
}

/** The obstacle that a failed request shows. Undefined if the fault is not this object's. */
function obstacleBehind({ name }: Error): Obstacle | undefined {
  if (name === "InvalidObjectState") return "archived";
  const isKeyUnusable = /^KMS\.(Disabled|NotFound|KMSInvalidState)/.test(name);
  return name === "AccessDenied" || isKeyUnusable ? "denied by S3" : undefined;
}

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

  /** For `.catch`. S3's own message may be no more than "Access Denied". The error keeps its name. */
  private explainDenial(action: string, key: string): (error: Error) => never {
    return (error) => {
      if (error.name !== "AccessDenied") throw error;
      const remedy = "Allow that for whoever ran this, and look for a bucket policy or a KMS key that forbids it.";
      error.message = `S3 denied ${action} for s3://${this.Bucket}/${key}. ${remedy}`;
      throw error;
    };
  }

  list(folder: string, options: ListOptions = {}): Promise<FileEntry[]> {
    return this.listAllPages(folder, options).catch(this.explainDenial("s3:ListBucket", folder));
  }

  private async listAllPages(folder: string, { checkAccess }: ListOptions): Promise<FileEntry[]> {
    const entries: FileEntry[] = [];
    const OptionalObjectAttributes = checkAccess ? ["RestoreStatus" as const] : undefined;
    const request = { Bucket: this.Bucket, Prefix: folder, OptionalObjectAttributes };
    for await (const page of paginateListObjectsV2({ client: this.client }, request)) {
      for (const object of page.Contents ?? []) {
        const { Key = "", ETag = "", LastModified, Size = 0 } = object;
        // The console's folders are empty objects.
        if (Key.endsWith("/")) continue;
        const obstacle = checkAccess ? obstacleOf(object) : undefined;
        entries.push({ key: Key, version: ETag, modified: Number(LastModified), size: Size, obstacle });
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

  private async fetch(Key: string) {
    try {
      return await this.client.send(new GetObjectCommand({ Bucket: this.Bucket, Key })).catch(tolerate("NoSuchKey"));
    } catch (cause) {
      const obstacle = obstacleBehind(cause as Error);
      throw obstacle ? new UnreadableFileError(Key, obstacle, { cause }) : cause;
    }
  }

  async get(key: string): Promise<StoredFile | undefined> {
    const object = await this.fetch(key);
    return object?.Body && { body: await object.Body.transformToByteArray(), version: object.ETag ?? "" };
  }

  async getStream(key: string): Promise<Readable | undefined> {
    return (await this.fetch(key))?.Body as Readable | undefined;
  }

  async put(Key: string, body: Uint8Array | string, options: PutOptions = {}): Promise<boolean> {
    // The SDK takes an empty string for a stream of unknown length, and prints a warning.
    const Body = typeof body === "string" ? Buffer.from(body) : body;
    const { ifVersion, contentType: ContentType, cacheControl: CacheControl } = options;
    const condition = ifVersion === null ? { IfNoneMatch: "*" } : { IfMatch: ifVersion };
    const command = new PutObjectCommand({ Bucket: this.Bucket, Key, Body, ContentType, CacheControl, ...condition });
    const send = async () => {
      const { ETag } = await this.client.send(command);
      if (ETag) options.onVersion?.(ETag);
    };
    if (await held(send).catch(this.explainDenial("s3:PutObject", Key))) return true;
    // The write may have landed, lost its reply, and met itself on the SDK's retry.
    const existing = await this.get(Key);
    return existing !== undefined && Buffer.from(Body).equals(existing.body);
  }

  async putStream(Key: string, Body: Readable, size: number): Promise<boolean> {
    const { Upload } = await import("@aws-sdk/lib-storage");
    const params = { Bucket: this.Bucket, Key, Body, IfNoneMatch: "*" };
    const partSize = Math.max(MIN_PART_BYTES, Math.ceil(size / MAX_PARTS));
    // A stream can be sent only once, so there are no retries.
    const upload = () => new Upload({ client: this.client, params, partSize }).done();
    return held(upload, 0).catch(this.explainDenial("s3:PutObject", Key));
  }

  private async head(Key: string) {
    try {
      return await this.client.send(new HeadObjectCommand({ Bucket: this.Bucket, Key })).catch(tolerate("NotFound"));
    } catch (cause) {
      // The reply to a HEAD has no body, and so its error has no name.
      throw statusOf(cause) === 403 ? new UnreadableFileError(Key, "denied by S3", { cause }) : cause;
    }
  }

  async move(from: string, to: string, version: string): Promise<"moved" | "taken" | "changed"> {
    try {
      return await this.copyAndDelete(from, to, version);
    } catch (cause) {
      const isRefused = cause instanceof UnreadableFileError || obstacleBehind(cause as Error) !== undefined;
      throw isRefused ? new UnmovableFileError(from, to, { cause }) : cause;
    }
  }

  private async copyAndDelete(from: string, to: string, version: string): Promise<"moved" | "taken" | "changed"> {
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
      // So would copying annotations, which S3 does unless told not to.
      AnnotationDirective: "EXCLUDE",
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
      const { Errors: [error] = [] } = await this.client
        .send(new DeleteObjectsCommand({ Bucket: this.Bucket, Delete }))
        .catch(this.explainDenial("s3:DeleteObject", keys[start] ?? ""));
      if (error) throw new Error(`S3 did not delete ${error.Key}: ${error.Code}.`);
    }
  }
}
