/** The findings of cdk-nag's AWS Solutions pack that stand, as a pattern for "rule path" and the reason. */
export const NAG_EXCEPTIONS = [
  [/^SQS3 .*\/DeadLetters\//, "It is the dead-letter queue."],
  [/^L1 /, "Node 24 is the runtime that the bundles are tested on, and it is in every region."],
  [/^S1 /, "Access logs need a third bucket. Only the stack's roles and the owner can read these two."],
  [/^SF1 /, "Each step writes its own log, and Step Functions keeps 90 days of history."],
  [/^SF2 /, "A run is one sequence of steps, whose log lines share a run_id."],
  [/^CFR1 /, "The site is for readers everywhere."],
  [/^CFR2 /, "The site is static files, and a web ACL would cost about as much as all the rest."],
  [/^CFR3 /, "Readers' addresses are not recorded."],
  [/^CFR4 .*-a\//, "Without a domain, CloudFront's own certificate fixes the TLS versions."],
  [/^IAM5\[Resource::<Publisher(Content|HostingSite)\w+\.Arn>\//, "Objects are granted by folder."],
  [/^IAM5\[Resource::.*:parameter\/dawnpost\/[\w-]+\/paused\/\*\]/, "Lock and the watchdog serve every job."],
  [/^IAM5\[Resource::.*:(execution|stateMachine):dawnpost_[\w-]+_\*/, "Lock and the watchdog serve every job."],
  [/^IAM5\[Resource::.*:bedrock:\*::foundation-model\/[^*]+\]/, "An inference profile chooses the model's region."],
  [/^IAM5\[Resource::<\w+Function\w+\.Arn>:\*\] .*\/Machine\//, "CDK lets a task call its function's versions too."],
];
