/** Grants that the runs in deployed.test.ts do not use, as a pattern for "function action resource" and the reason. */
export const UNUSED_GRANTS = [
  [/ logs:(CreateLogStream|PutLogEvents) /, "Lambda's runtime writes the function's log with them."],
  [/^log states:StartExecution /, "Log starts a range's next due time, and moto cannot hold two executions at once."],
  [/ s3:ListBucket /, "Without it, a key that happens to be missing is a 403 and not a 404."],
  [
    / bedrock:InvokeModel project\/default$/,
    "AWS documents it for other APIs, and does not say whether Converse checks it.",
  ],
  [
    /^pick s3:\w+ content\/(rules\.md|evidence\/review\.json)$/,
    "Pick finishes a decision whose function died half way.",
  ],
  [/^(pick|review|consume) s3:GetObject content\/(set-aside|done)\//, "A move that meets a taken name looks at it."],
  [
    /^(pick|review) s3:DeleteObject content\/set-aside\//,
    "A source replaced while it is set aside leaves no reason behind.",
  ],
  [/^pick dynamodb:\w+ decisions$/, "Pick records a decision whose function died half way."],
  [/^build s3:GetObject content\/evidence\/retracted\//, "The same, for the files of a retracted bundle."],
  [/^pick s3:PutObject content\/evidence\/replaced\//, "Pick keeps an edit or a correction that it has to drop."],
  [/^review s3:GetObject content\/posts\//, "An edit may refer to a picture that the owner has put there."],
  [
    /^consume s3:GetObject content\/\.dawnpost\/inbox\//,
    "It counts the usable sources when any are left after a post.",
  ],
  [
    /^(consume|digest) s3:GetObject content\/evidence\/review\.json$/,
    "With verbatim, a source marked as a draft counts only while review is due.",
  ],
  [/^pick s3:PutObject content\/done\//, "Pick moves a used source that Consume could not."],
  [/ s3:PutObjectTagging /, "A move replaces the tags with none, and AWS does not say whether that needs it."],
  [
    /^(check|deploy|digest) s3:(PutObject content\/\.dawnpost|GetObject content\/evidence)\/wordpress\//,
    "They renew the list of WordPress's posts only if it has changed since the step before.",
  ],
  [/^deploy s3:GetObject content\/posts\//, "Build hands on the feed's posts only, so Deploy reads any older one."],
  [
    /^(build|deploy) dynamodb:\w+ publisher$/,
    "A Deploy that has lost its lock says so, and the next Build clears that.",
  ],
];
