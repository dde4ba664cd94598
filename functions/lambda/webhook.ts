import type { SNSEvent } from "aws-lambda";
import { contextFor } from "../jobs/handlers.js";
import { connectJobs } from "../platform/aws/jobs.js";
import { handlerFor } from "../platform/handler.js";
import type { JobPlatform } from "../platform/seams.js";
import { postToWebhook } from "../platform/webhook.js";

/** CloudWatch sends an alarm as JSON. */
function readable(message: string): string {
  try {
    const { AlarmDescription, NewStateReason } = JSON.parse(message);
    return NewStateReason ? `${AlarmDescription}\n${NewStateReason}` : message;
  } catch {
    return message;
  }
}

/** Passes everything on the alert topic on to the webhook. */
export const handler = handlerFor<JobPlatform, SNSEvent, void>(
  "Webhook",
  () => contextFor("webhook"),
  async ({ Records }, { platform }) => {
    for (const { Sns } of Records) {
      // CloudWatch's alarms have no attributes.
      const isAlert = Sns.MessageAttributes?.kind?.Value !== "notice";
      const message = { isAlert, subject: Sns.Subject ?? "", body: readable(Sns.Message) };
      await postToWebhook(process.env.DAWNPOST_WEBHOOK ?? "secret", platform.parameters, message);
    }
  },
)(connectJobs);
