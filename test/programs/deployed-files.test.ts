import { S3 } from "@aws-sdk/client-s3";
import { describe } from "vitest";
import { filesContract, lostReplyContract } from "../platform/files-contract.js";
import { bucketAt } from "../platform/sides.js";
import { startMoto } from "../support/moto.js";

async function open() {
  const moto = await startMoto();
  const Bucket = "content";
  await new S3().createBucket({ Bucket });
  await new S3().putBucketVersioning({ Bucket, VersioningConfiguration: { Status: "Enabled" } });
  return bucketAt(moto);
}

describe("Files in a versioned bucket of moto's", () => {
  filesContract(open);
  lostReplyContract(open);
});
