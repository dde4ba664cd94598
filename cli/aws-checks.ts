import { GetScheduleCommand, SchedulerClient } from "@aws-sdk/client-scheduler";
import { paginateListSubscriptionsByTopic, SNSClient } from "@aws-sdk/client-sns";
import { tolerate } from "../functions/platform/aws/client-config.js";
import { connectJobs, shared } from "../functions/platform/aws/jobs.js";
import { machineName } from "../functions/platform/names.js";

export async function checkScheduler(env: string, job: string): Promise<void> {
  const Name = machineName(env, job);
  const command = new GetScheduleCommand({ Name });
  const schedule = await shared(SchedulerClient, "scheduler")
    .send(command)
    .catch(tolerate("ResourceNotFoundException"));
  if (!schedule)
    throw new Error(`Scheduler has no schedule ${Name}. Restore it, as a deployment does not notice its loss.`);
  if (schedule.State !== "ENABLED")
    throw new Error(`The schedule ${Name} is disabled. Enable it, and use "dawnpost pause" instead.`);
}

export async function checkSubscriptions(env: string): Promise<string> {
  const { resources } = await connectJobs(env);
  const client = shared(SNSClient, "sns");
  const confirmed: string[] = [];
  for await (const page of paginateListSubscriptionsByTopic({ client }, { TopicArn: resources.topic })) {
    for (const { SubscriptionArn = "", Protocol, Endpoint } of page.Subscriptions ?? []) {
      if (!SubscriptionArn.startsWith("arn:")) {
        throw new Error(`${Endpoint} has not confirmed. Open the link in the mail from AWS, which lasts 2 days.`);
      }
      confirmed.push(Protocol === "lambda" ? "the webhook" : String(Endpoint));
    }
  }
  if (confirmed.length === 0)
    throw new Error(`Nobody is subscribed. Subscribe again to ${resources.topic} in the SNS console.`);
  return `They go to ${confirmed.join(" and ")}.`;
}
