// Imported on demand. Naming the two exports here lets the bundler drop the rest of the client.
export { CloudFrontClient, CreateInvalidationCommand } from "@aws-sdk/client-cloudfront";
