import { CfnOutput, Stack, type StackProps } from "aws-cdk-lib";
import type { Construct } from "constructs";
import type { SettingsInput } from "../functions/platform/settings.js";
import { JobMonitor } from "./jobs/job-monitor.js";
import { Publisher } from "./publisher/publisher.js";

export interface DawnpostStackProps extends StackProps {
  environmentName: string;
  settings: SettingsInput;
}

/** One environment of a site: all that `cdk deploy -c env=NAME` makes. */
export class DawnpostStack extends Stack {
  readonly monitor: JobMonitor;
  readonly publisher: Publisher;

  constructor(scope: Construct, id: string, { environmentName, settings, ...props }: DawnpostStackProps) {
    super(scope, id, { env: { account: settings.account, region: settings.region }, ...props });
    this.monitor = new JobMonitor(this, "Monitor", { environmentName, alerts: settings.alerts ?? {} });
    this.publisher = new Publisher(this, "Publisher", { monitor: this.monitor, settings });
    const { siteUrl, contentBucket, hosting } = this.publisher;
    new CfnOutput(this, "SiteUrl", { value: siteUrl });
    new CfnOutput(this, "Inbox", { value: contentBucket.s3UrlForObject("inbox/") });
    new CfnOutput(this, "StateMachine", { value: this.monitor.machineArn("publish") });
    if (hosting) new CfnOutput(this, "DistributionDomain", { value: hosting.distribution.distributionDomainName });
  }
}
