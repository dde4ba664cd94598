# What "npx cdk deploy -c env=NAME" deploys from this folder. Every setting is described in docs/settings.md.
site:
  title: Field Notes
  language: en
schedule:
  cron: "40 7 * * *"
  timeZone: Europe/Berlin
writer:
  model: bedrock:global.anthropic.claude-sonnet-5-5
  monthlyBudgetUsd: 10
review: first-week
environments:
  prod:
    region: eu-central-1
    alerts: { email: you@example.com } # put your own address here
  dev:
    region: eu-central-1
    writer: { model: verbatim }
    alerts: "off"
