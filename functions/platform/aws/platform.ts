import { S3Client } from "@aws-sdk/client-s3";
import { UsageError } from "../errors.js";
import { parameterPath, type SiteResources } from "../names.js";
import { decodeRecord } from "../records.js";
import type { Platform } from "../seams.js";
import { parseSettings } from "../settings.js";
import { BucketFiles } from "./bucket-files.js";
import { type AwsJobPlatform, connectJobs, shared } from "./jobs.js";

async function invalidate(DistributionId: string | undefined, CallerReference: string): Promise<void> {
  const { CloudFrontClient, CreateInvalidationCommand } = await import("./cloudfront.js");
  // A wildcard counts as one path, however much has changed.
  const InvalidationBatch = { CallerReference, Paths: { Quantity: 1, Items: ["/*"] } };
  await shared(CloudFrontClient, "cloudfront").send(
    new CreateInvalidationCommand({ DistributionId, InvalidationBatch }),
  );
}

/** Adds the publisher's seams to a deployment's. */
export async function withSite(jobs: AwsJobPlatform): Promise<AwsJobPlatform & Platform> {
  const read = async <T>(name: string) => {
    const stored = await jobs.parameters.get(name);
    if (!stored) throw new UsageError(`The deployment "${jobs.env}" has jobs but no publisher.`);
    return decodeRecord<T>(stored, parameterPath(jobs.env, name));
  };
  const [site, stored] = await Promise.all([read<SiteResources>("site"), read<unknown>("settings")]);
  const settings = parseSettings(stored, parameterPath(jobs.env, "settings"));
  settings.site.url = site.url;
  settings.reviewUrl = site.reviewUrl;
  const s3 = shared(S3Client, "s3");
  return {
    ...jobs,
    settings,
    files: new BucketFiles(s3, site.contentBucket),
    publicFiles: new BucketFiles(s3, site.siteBucket ?? ""),
    invalidate: (reference) => invalidate(site.distribution, reference),
  };
}

export const connect = async (): Promise<Platform> => withSite(await connectJobs());
