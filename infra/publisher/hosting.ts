import { Annotations, Duration } from "aws-cdk-lib";
import { Certificate } from "aws-cdk-lib/aws-certificatemanager";
import * as cloudfront from "aws-cdk-lib/aws-cloudfront";
import { S3BucketOrigin } from "aws-cdk-lib/aws-cloudfront-origins";
import type { Bucket } from "aws-cdk-lib/aws-s3";
import { Construct } from "constructs";
import { basePathOf } from "../../functions/platform/names.js";
import type { Settings } from "../../functions/platform/settings.js";
import { CONTENT_SECURITY_POLICY } from "../../functions/targets/hosted/csp.js";
import { privateBucket } from "./storage.js";

/** Maps a reader's path to a key: drops the site's sub-path, and gives folders their index.html. S3 reads + as a space. */
const viewerRequest = (basePath: string) => `function handler(event) {
  var request = event.request;
  var base = ${JSON.stringify(basePath)};
  var uri = (request.uri + "/").startsWith(base) ? "/" + request.uri.slice(base.length) : request.uri;
  if (uri.endsWith("/")) uri += "index.html";
  else if (uri.lastIndexOf(".") < uri.lastIndexOf("/")) uri += "/index.html";
  request.uri = uri.split("+").join("%2B");
  return request;
}`;

/** The public site: a private bucket behind CloudFront. */
export class Hosting extends Construct {
  readonly bucket: Bucket;
  readonly distribution: cloudfront.Distribution;
  readonly url: string;

  constructor(scope: Construct, id: string, { site, domain }: Settings) {
    super(scope, id);
    this.bucket = privateBucket(this, "Site");
    const paths = new cloudfront.Function(this, "Paths", {
      runtime: cloudfront.FunctionRuntime.JS_2_0,
      code: cloudfront.FunctionCode.fromInline(viewerRequest(basePathOf({ site }))),
    });
    const responseHeadersPolicy = new cloudfront.ResponseHeadersPolicy(this, "Headers", {
      securityHeadersBehavior: {
        contentSecurityPolicy: { contentSecurityPolicy: CONTENT_SECURITY_POLICY, override: true },
        contentTypeOptions: { override: true },
        frameOptions: { frameOption: cloudfront.HeadersFrameOption.DENY, override: true },
        referrerPolicy: {
          referrerPolicy: cloudfront.HeadersReferrerPolicy.STRICT_ORIGIN_WHEN_CROSS_ORIGIN,
          override: true,
        },
        strictTransportSecurity: { accessControlMaxAge: Duration.days(365), override: true },
      },
    });
    this.distribution = new cloudfront.Distribution(this, "Distribution", {
      defaultBehavior: {
        origin: S3BucketOrigin.withOriginAccessControl(this.bucket),
        viewerProtocolPolicy: cloudfront.ViewerProtocolPolicy.REDIRECT_TO_HTTPS,
        responseHeadersPolicy,
        functionAssociations: [{ function: paths, eventType: cloudfront.FunctionEventType.VIEWER_REQUEST }],
      },
      // Without the right to list, S3 answers a missing page with 403.
      errorResponses: [403, 404].map((httpStatus) => ({
        httpStatus,
        responseHttpStatus: 404,
        responsePagePath: "/404.html",
      })),
      ...(domain && {
        domainNames: [domain.name],
        certificate: Certificate.fromCertificateArn(this, "Certificate", domain.certificateArn),
        minimumProtocolVersion: cloudfront.SecurityPolicyProtocol.TLS_V1_2_2021,
      }),
    });
    this.url = site.url ?? `https://${domain?.name ?? this.distribution.distributionDomainName}/`;
    if (site.url && new URL(site.url).hostname !== domain?.name) {
      const message = `Posts are verified at ${site.url}, which this stack does not serve. Set domain to that host, remove site.url, or route it to the distribution yourself.`;
      Annotations.of(this).addWarningV2("dawnpost:siteUrl", message);
    }
  }
}
