import { addSite, synthesize } from "../support/template.js";

export const MINIMAL = { writer: { model: "verbatim" }, review: "never", alerts: "off" };

export const FULL = {
  site: { title: "Field {{resolve:ssm:notes}}", url: "https://example.com/notes" },
  schedule: { cron: "40 7 * * MON-FRI", timeZone: "Europe/Berlin", randomDelayMinutes: 15, deadline: "09:00" },
  alerts: { email: "owner@example.com", webhook: "secret", runbookUrl: "https://example.com/runbook" },
  heartbeat: "cronitor",
  domain: { name: "example.com", certificateArn: "arn:aws:acm:us-east-1:123456789012:certificate/1" },
  region: "eu-central-1",
  account: "123456789012",
};

export const GIT = {
  site: { title: "Blog", url: "https://blog.example.com" },
  writer: { model: "openai:llama3.3", baseUrl: "https://models.example.com/v1" },
  target: { git: { url: "https://git.example.com/blog.git", generator: "hugo", stagingBranch: "staging" } },
};

/** Three environments in one account. Two have the longest names allowed, alike up to the last letter. */
export function threeSetups() {
  const stacks = synthesize((app) => {
    addSite(app, `${"environment".padEnd(26, "-")}a`, MINIMAL);
    addSite(app, `${"environment".padEnd(26, "-")}b`, FULL);
    addSite(app, "git", GIT);
  });
  const [minimal, full, git] = ["-a", "-b", "git"].map((end) => stacks.find(({ name }) => name.endsWith(end)));
  return { minimal, full, git };
}

/** Every state of a definition, with those of its branches. */
export const statesOf = ({ States }) =>
  Object.entries(States).flatMap(([name, state]) => [{ name, ...state }, ...(state.Branches ?? []).flatMap(statesOf)]);

export const widgetsOf = (stack) => JSON.parse(stack.all("CloudWatch::Dashboard")[0].DashboardBody).widgets;
