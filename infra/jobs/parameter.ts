import { Stack } from "aws-cdk-lib";
import { StringParameter } from "aws-cdk-lib/aws-ssm";
import type { Construct } from "constructs";
import { UsageError } from "../../functions/platform/errors.js";
import { parameterPath } from "../../functions/platform/names.js";
import { encodeRecord } from "../../functions/platform/records.js";

const MAX_BYTES = 4096;

export const parameterArn = (scope: Construct, env: string, name: string): string =>
  Stack.of(scope).formatArn({ service: "ssm", resource: `parameter${parameterPath(env, name)}` });

/** Stores a record in a parameter that the stack owns. */
export function recordParameter(scope: Construct, id: string, env: string, name: string, record: object) {
  // SSM refuses {{ and }}, and CloudFormation would act on {{resolve:...}}. In JSON only a string can hold {{.
  const stringValue = encodeRecord(record)
    .replace(/"(?:[^"\\]|\\.)*"/g, (text) =>
      text.replace(/(?<=\{)\{|(?<=\})\}/g, (brace) => `\\u00${brace === "{" ? "7b" : "7d"}`),
    )
    .replace(/\}(?=\})/g, "} ");
  if (Buffer.byteLength(stringValue) > MAX_BYTES) {
    throw new UsageError(`The ${name} exceed SSM's ${MAX_BYTES} bytes. Move a long writer.voice into rules.md.`);
  }
  return new StringParameter(scope, id, { parameterName: parameterPath(env, name), stringValue });
}
