import { Duration, RemovalPolicy } from "aws-cdk-lib";
import { BlockPublicAccess, Bucket, BucketEncryption, type BucketProps } from "aws-cdk-lib/aws-s3";
import type { Construct } from "constructs";

export const privateBucket = (scope: Construct, id: string, props: BucketProps = {}): Bucket =>
  new Bucket(scope, id, {
    blockPublicAccess: BlockPublicAccess.BLOCK_ALL,
    encryption: BucketEncryption.S3_MANAGED,
    enforceSSL: true,
    removalPolicy: RemovalPolicy.RETAIN_ON_UPDATE_OR_DELETE,
    ...props,
  });

/** Every version of the owner's material is kept. Only caches, dry runs and unfinished uploads expire. */
export const contentBucket = (scope: Construct): Bucket =>
  privateBucket(scope, "Content", {
    versioned: true,
    lifecycleRules: [
      { abortIncompleteMultipartUploadAfter: Duration.days(7) },
      { prefix: ".dawnpost/", noncurrentVersionExpiration: Duration.days(1), expiredObjectDeleteMarker: true },
      { prefix: ".dawnpost/dry-runs/", expiration: Duration.days(1) },
      { prefix: ".dawnpost/uploads/", expiration: Duration.days(1) },
    ],
  });
