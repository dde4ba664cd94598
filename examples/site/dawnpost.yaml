# Every setting is described in dawnpost's docs/settings.md.
site:
  title: Field Notes
  description: Practical notes from a small kitchen garden, one each morning.
  language: en
schedule:
  cron: "40 7 * * *"
  timeZone: UTC
writer:
  # verbatim publishes finished drafts in their own words. To have articles written, use one of:
  #   model: bedrock:global.anthropic.claude-sonnet-5-5
  #   model: openai:llama3.3   with   baseUrl: http://localhost:11434/v1
  model: verbatim
# With a model, start with first-week.
review: never
environments:
  prod:
    alerts: { email: you@example.com } # put your own address here
