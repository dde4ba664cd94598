import type { CloudWatchAlarmEvent } from "aws-lambda";
import { contextFor } from "../jobs/handlers.js";
import { connectJobs } from "../platform/aws/jobs.js";
import { handlerFor } from "../platform/handler.js";
import type { JobPlatform } from "../platform/seams.js";

/** Tells of an alarm's end. A new alarm also turns OK, and CloudWatch's own action would send that too. */
export const handler = handlerFor<JobPlatform, CloudWatchAlarmEvent, void>(
  "AlarmOver",
  () => contextFor("alarm-over"),
  async ({ alarmData: { alarmName, previousState, configuration } }, { platform }) => {
    if (previousState.value !== "ALARM") return;
    await platform.messages.send({
      isAlert: true,
      subject: `[dawnpost ${platform.env}] Alarm over: ${alarmName}`,
      body: `This alarm is off again:\n${configuration.description}\n\nSee the state: dawnpost status ${platform.flag}`,
    });
  },
)(connectJobs);
