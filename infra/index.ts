export type { JobResult, JobRun } from "../functions/jobs/spec.js";
export type { Settings, SettingsInput } from "../functions/platform/settings.js";
export { loadSettings } from "../functions/platform/settings-file.js";
export type { Recipients } from "./jobs/alerting.js";
export type { FargateTask } from "./jobs/container.js";
export { JobMonitor, type JobMonitorProps } from "./jobs/job-monitor.js";
export { ScheduledJob, type ScheduledJobProps } from "./jobs/scheduled-job.js";
export { Publisher, type PublisherProps } from "./publisher/publisher.js";
export { DawnpostStack, type DawnpostStackProps } from "./stack.js";
