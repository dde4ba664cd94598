// The CDK app that cdk.json names. It reads dawnpost.yaml in the current folder.
import { App } from "aws-cdk-lib";
import { UsageError } from "../functions/platform/errors.js";
import { loadSettings } from "../functions/platform/settings-file.js";
import { DawnpostStack } from "./stack.js";

try {
  const app = new App();
  const environmentName = app.node.tryGetContext("env");
  if (typeof environmentName !== "string")
    throw new UsageError("Name the environment, as in: npx cdk deploy -c env=prod");
  const settings = loadSettings(process.cwd(), environmentName);
  new DawnpostStack(app, `dawnpost-${environmentName}`, { environmentName, settings });
} catch (error) {
  if (!(error instanceof UsageError)) throw error;
  console.error(error.message);
  process.exit(2);
}
