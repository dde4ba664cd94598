import * as v from "valibot";
import { UsageError } from "./errors.js";
import { jobsSection } from "./job-settings.js";
import { matching, oneOf, section, text, timeOfDay, timeZone } from "./setting-kinds.js";

const amount = (max: number) => {
  const remedy = `must be a plain number from 0 to ${max}`;
  return v.pipe(v.number(remedy), v.minValue(0, remedy), v.maxValue(max, remedy));
};
const url = v.pipe(
  matching(/^https?:\/\/[^\s"<>]+$/, "must be a URL such as https://example.com"),
  v.url("must be a URL such as https://example.com"),
);
const plainUrl = v.pipe(url, v.regex(/^https?:\/\/[^@?#/]+(\/[^?#]*)?$/, "must hold no login, query or #fragment"));
const relativePath = matching(/^(?![./])(?!.*\/\.)[^\\]+$/, "must be a path inside the site, with no leading . or /");
const language = v.pipe(
  matching(/^[a-z]{2,3}([-_][a-z]{4})?([-_]([a-z]{2}|\d{3}))?$/i, "must be a language tag such as en or de-AT"),
  v.transform((tag) => (/^[a-z]+$/.test(tag) ? tag : String(Intl.getCanonicalLocales(tag.replaceAll("_", "-"))))),
);
const listOf = (item: v.GenericSchema<string>) => v.optional(v.array(item, "must be a list, such as [one, two]"), []);
const wordOrName = v.pipe(text, v.regex(/[\p{L}\p{N}]/u, "must hold a letter or a digit"));
const oldUrlPattern = v.pipe(
  matching(/^\/.*:(slug|title|filename)/, "must start with / and hold :slug, as in /:year/:month/:day/:slug/"),
  v.regex(
    /^([^:?#]|:(year|month|day|slug|title|filename|categories)(?![a-z_]))*$/,
    "may hold only :year, :month, :day, :slug, :title, :filename and :categories, and no ? or #",
  ),
);
const branch = matching(/^(?!.*\.\.)\w[\w./-]*$/, "must be a branch name such as main");

/** git@example.com:me/blog.git or ssh://git@example.com:22/me/blog.git. */
const SSH_REMOTE = /^\s*(?:ssh:\/\/(?:[^@/]+@)?([^/:]+)(?::\d+)?\/|[\w.-]+@([\w.-]+):\/?)(\S+)\s*$/;
const httpsFormOf = (remote: string) => remote.replace(SSH_REMOTE, "https://$1$2/$3");
const gitUrl = v.pipe(
  v.string("must be a URL such as https://example.com/me/blog.git"),
  v.check(
    (remote) => !SSH_REMOTE.test(remote),
    ({ input }) => `is an SSH address, which dawnpost cannot use. Give ${httpsFormOf(input)} with a token instead`,
  ),
  plainUrl,
);

export const DEFAULT_AUTHOR_EMAIL = "dawnpost@localhost";

const gitTarget = section({
  url: gitUrl,
  branch: v.optional(branch, "main"),
  generator: oneOf("hugo", "astro", "eleventy", "jekyll"),
  folder: v.optional(relativePath),
  urlPattern: v.optional(matching(/^\/.*:slug/, "must start with / and hold :slug, as in /:year/:month/:slug/")),
  stagingBranch: v.optional(branch),
  username: v.optional(text),
  authorName: v.optional(text, "dawnpost"),
  authorEmail: v.optional(text, DEFAULT_AUTHOR_EMAIL),
});

const wordpressTarget = section({
  username: v.pipe(text, v.regex(/^[^:]+$/, "must be the user's name alone. The password is a secret, and no setting")),
});

const schema = section({
  site: section({
    title: text,
    description: v.optional(text),
    language: v.optional(language, "en"),
    url: v.optional(
      v.pipe(
        plainUrl,
        v.transform((address) => new URL(address.replace(/\/*$/, "/")).href),
      ),
    ),
    author: v.optional(text),
    logo: v.optional(relativePath),
    accent: v.optional(matching(/^#([\da-f]{3}){1,2}$/i, 'must be a colour in quotes, such as "#b4491f"')),
    css: v.optional(relativePath),
    search: v.optional(oneOf("text", "titles")),
    oldUrlPattern: v.optional(oldUrlPattern),
  }),
  schedule: v.optional(
    section({
      cron: v.optional(text, "40 7 * * *"),
      timeZone: v.optional(timeZone, "UTC"),
      randomDelayMinutes: v.optional(v.pipe(amount(1440), v.integer("must be whole minutes")), 0),
      deadline: v.optional(timeOfDay),
    }),
    {},
  ),
  writer: v.optional(
    section({
      model: v.optional(
        matching(/^(verbatim|(bedrock|openai):\S+)$/, "must be verbatim, bedrock:<model id> or openai:<name>"),
        "bedrock:global.anthropic.claude-sonnet-5-5",
      ),
      baseUrl: v.optional(plainUrl),
      voice: v.optional(text),
      audience: v.optional(text),
      maxParts: v.optional(v.picklist([1, 2, 3, 4, 5, 6, 7, 8, 9], "must be a whole number from 1 to 9"), 4),
      effort: v.optional(text),
      monthlyBudgetUsd: v.optional(amount(100_000), 10),
      usdPerMillionTokens: v.optional(section({ input: amount(10_000), output: amount(10_000) })),
    }),
    {},
  ),
  privacy: v.optional(section({ public: listOf(text), never: listOf(wordOrName) }), {}),
  review: v.optional(oneOf("first-week", "always", "never"), "first-week"),
  reviewUrl: v.optional(plainUrl),
  desk: v.optional(v.boolean("must be true or false")),
  target: v.optional(section({ git: v.optional(gitTarget), wordpress: v.optional(wordpressTarget) })),
  verify: v.optional(
    section({
      publicUrl: v.optional(v.boolean("must be true or false")),
      timeoutSeconds: v.optional(amount(1800)),
    }),
    {},
  ),
  alerts: v.optional(
    v.lazy((input) =>
      typeof input === "string"
        ? oneOf("off")
        : section({
            email: v.optional(matching(/^[^\s@]+@[^\s@]+\.[^\s@]+$/, "must be an e-mail address")),
            webhook: v.optional(matching(/^(secret|https?:\/\/\S+)$/, "must be a URL, or the word secret")),
            runbookUrl: v.optional(plainUrl),
          }),
    ),
  ),
  heartbeat: v.optional(oneOf("healthchecks", "cronitor")),
  domain: v.optional(
    section({
      name: matching(/^([a-z\d-]+\.)+[a-z\d-]+$/, "must be a lower-case host name such as notes.example.com"),
      certificateArn: matching(
        /^arn:aws:acm:us-east-1:\d{12}:certificate\/.+/,
        "must be the ARN of an ACM certificate in us-east-1, the only region CloudFront reads",
      ),
    }),
  ),
  region: v.optional(matching(/^[a-z]{2}(-[a-z]+)+-\d$/, "must be an AWS region such as eu-central-1")),
  account: v.optional(matching(/^\d{12}$/, "must be 12 digits in quotes")),
  jobs: v.optional(jobsSection),
});

/** A file with jobs and no site. */
const jobsOnlySchema = section({
  jobs: jobsSection,
  schedule: v.optional(section({ timeZone: v.optional(timeZone, "UTC") }), {}),
  alerts: schema.entries.alerts,
});

export type JobsOnlySettings = v.InferOutput<typeof jobsOnlySchema>;

/** Any of the publisher's settings means that a site is wanted, so a lost `site:` never ends the posts in silence. */
export function isJobsOnly(file: object): boolean {
  const isForPublisher = (key: string) => key in schema.entries && !(key in jobsOnlySchema.entries);
  return "jobs" in file && !Object.keys(file).some(isForPublisher);
}

export type Settings = v.InferOutput<typeof schema>;
/** What `dawnpost.yaml` holds for one environment, before defaults. */
export type SettingsInput = v.InferInput<typeof schema>;
export type GitSettings = v.InferOutput<typeof gitTarget>;

export type WordPressSettings = v.InferOutput<typeof wordpressTarget>;

export type SearchScope = "text" | "titles";

export const searchScopeOf = ({ site }: Pick<Settings, "site">): SearchScope => site.search ?? "text";

/** A site that needs no review has no web function unless its owner asks for one. */
export const hasDesk = ({ desk, review }: Settings): boolean => desk ?? review !== "never";

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

function isSafeForPasswords(address: string): boolean {
  const { protocol, hostname } = new URL(address);
  return protocol === "https:" || LOOPBACK.test(hostname);
}

/** What is wrong only in the company of another setting. */
function conflicts({ site, writer, target, verify, review }: Settings): string[] {
  const problems: string[] = [];
  if (writer.model.startsWith("openai:") && !writer.baseUrl) {
    problems.push("writer.baseUrl is missing: an openai: model needs its server, such as http://localhost:11434/v1");
  }
  if ((target || verify.publicUrl) && !site.url)
    problems.push("site.url is missing: posts are verified at that address");
  if (target && Boolean(target.git) === Boolean(target.wordpress)) {
    problems.push("target must have either git or wordpress");
  }
  if (target?.wordpress && site.url && !isSafeForPasswords(site.url)) {
    problems.push("site.url must start with https://, since WordPress's password is sent there");
  }
  if (target?.wordpress && /\/wp-(admin|json|login\.php)\b/.test(site.url ?? "")) {
    problems.push("site.url must be the address of the home page, without /wp-admin or the like");
  }
  if (target?.git && target.git.stagingBranch === target.git.branch) {
    problems.push("target.git.stagingBranch must differ from target.git.branch");
  }
  if (target?.git?.stagingBranch && review === "never") {
    problems.push("target.git.stagingBranch holds drafts for review: set review to always or first-week");
  }
  return problems;
}

const problemIn = (issue: v.BaseIssue<unknown>) => `${v.getDotPath(issue) ?? "the file"} ${issue.message}`;

const refusal = (problems: string[], origin: string) =>
  new UsageError(problems.map((problem) => `${origin}: ${problem}.`).join("\n"));

/** Validates settings and fills in defaults. `origin` says in errors where they came from. */
export function parseSettings(input: unknown, origin = "dawnpost.yaml"): Settings {
  const result = v.safeParse(schema, input, { abortPipeEarly: true });
  const problems = result.success ? conflicts(result.output) : result.issues.map(problemIn);
  if (result.success && problems.length === 0) return result.output;
  throw refusal(problems, origin);
}

export function parseJobsOnlySettings(input: unknown, origin: string): JobsOnlySettings {
  const result = v.safeParse(jobsOnlySchema, input, { abortPipeEarly: true });
  if (result.success) return result.output;
  throw refusal(result.issues.map(problemIn), origin);
}
