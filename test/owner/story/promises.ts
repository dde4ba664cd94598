import { today } from "../../../functions/platform/today.js";
import { SECRET } from "../../faults/promises.js";
import { brokenLinks } from "../../site/support.js";
import { liveSlugsIn, markIn, marksIn, postsIn, sourcesIn } from "./story.js";

// Each check gets the story and one step: the files and pages `before` and `after` it, the `messages` that it caused
// and, if it was a run, what is known of that `run`.

const isFinished = ({ run }) => run && !run.hasDied;
const isFailed = ({ run }) => run.line.startsWith("[failed]");
/** After such a step the site must agree with the files. A failed build has changed nothing. */
const hasDeployed = (step) => isFinished(step) && !(step.run.isBuild && isFailed(step));
const dateIn = (text) => /^date: (.*)/m.exec(text)?.[1];
const bodyMarkOf = (text) => markIn(text.split("\n---\n").at(-1));
const isSecret = ({ text }) => text.includes(SECRET);
const isJotting = (text = "") => text.split("A jotting on").length === 2;
const draftsIn = (files) =>
  [...files].flatMap(([key, text]) => (/^drafts\/\w+\.json$/.test(key) ? [JSON.parse(text)] : []));

function* onePostEach({ posted }, { after }) {
  for (const [key, text] of after.files) {
    if (!key.startsWith("evidence/posts/")) continue;
    const { slug, date, passages } = JSON.parse(text);
    const marks = marksIn(JSON.stringify(passages));
    const known = posted.get(slug);
    if (known && (known.date !== date || known.marks.join() !== marks.join()))
      yield `${slug} was published a second time`;
    // A post that was retracted before it was verified gives its day back.
    posted.set(slug, { date, marks, isVerified: known?.isVerified });
  }
  const marks = [...posted.values()].flatMap(({ marks }) => marks);
  if (new Set(marks).size < marks.length) yield "one source became two posts";
  const dates = [...posted.values()].flatMap(({ date, isVerified }) => (isVerified ? [date] : []));
  if (new Set(dates).size < dates.length) yield "two posts have one date";
}

function* postedMeansLive({ posted, site }, { run }) {
  const [, slug] = /^\[posted\] (.*)/.exec(run?.line ?? "") ?? [];
  if (!slug) return;
  if (!site.memory.verified.has(slug)) yield `${slug} was logged as posted, but its URL never returned it`;
  posted.get(slug).isVerified = true;
}

function* nothingIsLost(_story, { before, after, run }) {
  if (!run) return;
  const isOwners = (key) => /^(inbox|done|set-aside|posts)\/.*\.md$/.test(key);
  // An empty file holds no words.
  const present = new Set(["", ...after.files.values(), ...(run.changed ?? [])]);
  for (const [key, text] of before.files) if (isOwners(key) && !present.has(text)) yield `${key} is lost`;
}

/** An original that a run moves to done/ has become a post, or is in a file that was made from it. */
function* nothingIsUsedUp({ posted }, { before, after, run, wasUnsettled }) {
  if (!run || run.isDisturbed || wasUnsettled) return;
  const made = [...after.files].filter(([, text]) => text.startsWith("---\ndawnpost: "));
  const inPosts = [...posted.values()].flatMap(({ marks }) => marks);
  for (const { key, text } of sourcesIn(after.files, "done/").filter(({ key }) => !before.files.has(key))) {
    if (made.some(([other]) => other === key)) continue;
    const isKept = (mark) => inPosts.includes(mark) || made.some(([, file]) => file.includes(mark));
    for (const mark of marksIn(text)) if (!isKept(mark)) yield `${mark} of ${key} is in no post and no new file`;
  }
}

function* workIsFinished({ written, isModelBad }, step) {
  if (!isFinished(step)) return;
  const { before, after, run } = step;
  const namesBrokenFile = run.isBuild && /cannot be published|line \d|same address/.test(run.line);
  const namesBadModel = isModelBad && run.line.includes("likely cause");
  if (isFailed(step) && !namesBrokenFile && !namesBadModel) yield `the run failed: ${run.line}`;
  if ([...after.files.keys()].some((key) => /^drafts\/amendments\/\w/.test(key))) yield "an amendment is left over";
  for (const { article, source, text } of draftsIn(before.files)) {
    const isUnchanged = markIn(before.files.get(source.key)) === markIn(text);
    if (article && isUnchanged && written.includes(markIn(text))) yield `${source.key} was paid for again`;
  }
  if (hasDeployed(step)) yield* brokenLinks(Object.fromEntries(after.pages), step.siteUrl);
}

function* nothingPrivateIsPublic(story, step) {
  const { after, run } = step;
  const shown = [...after.pages].filter(([path]) => !/(^|\/)\./.test(path)).join("\n");
  // A copy of a source that was split may begin with a part that is published already.
  const withdrawn = (run?.changed ?? []).map(markIn).filter((mark) => !step.publishedBefore.includes(mark));
  for (const words of [SECRET, ...story.forbidden, ...withdrawn]) {
    if (shown.includes(words)) yield `${words} is public`;
  }
  const isDown = (slug) => !shown.includes(`posts/${slug}/`);
  if (story.isUnsettled) return;
  for (const slug of story.retracted) if (!isDown(slug)) yield `${slug} was retracted, and is public`;
  if (!hasDeployed(step)) return;
  const posts = postsIn(after.files);
  for (const { slug } of posts) {
    const isPrivate = posts.every((post) => post.slug !== slug || post.state === "private");
    if (isPrivate && !isDown(slug)) yield `${slug} is private, and public`;
  }
}

function* liveStaysLive(story, step) {
  if (!hasDeployed(step)) return;
  const { before, after, run, messages } = step;
  const [wasLive, isLive] = [liveSlugsIn(before.pages), liveSlugsIn(after.pages)];
  const posts = postsIn(after.files).filter(({ slug }) => !story.retracted.has(slug));
  for (const { slug, state, text } of posts) {
    const files = posts.filter((post) => post.slug === slug);
    if (files.length > 1 || state === "private") continue;
    const isDue = state === "good" && dateIn(text) <= today(story.world.platform);
    const page = after.pages.get(`posts/${slug}/index.html`);
    if (!page && (isDue || (wasLive.has(slug) && !step.wasUnsettled))) yield `${slug} should be live`;
    if (page && state === "good" && !page.includes(bodyMarkOf(text))) yield `${slug} does not show its file's text`;
  }
  if (step.wasUnsettled || run.prune) return;
  const gone = [...wasLive].filter((slug) => !isLive.has(slug) && !story.retracted.has(slug));
  for (const slug of gone) if (!messages.includes(`/posts/${slug}/`)) yield `${slug} was removed with no word`;
  const withoutFile = gone.filter((slug) => !posts.some((post) => post.slug === slug));
  if (withoutFile.length > 5) yield `${withoutFile.length} pages were removed at once`;
  if (withoutFile.length > 1 && withoutFile.length === wasLive.size) yield "every page was removed";
}

function* ownerKnowsOnce(story, step) {
  const { after, messages } = step;
  const { toldBroken, world } = story;
  for (const key of toldBroken) if (step.wasUnsettled || after.files.get(key) !== "") toldBroken.delete(key);
  if (!isFinished(step)) return;
  const incident = step.run.isErrand ? "Change not live" : "Run failed";
  const lastWord = world.subjects().findLast((subject) => subject.includes(incident)) ?? "Recovered";
  const isRefusedBuild = step.run.isBuild;
  if (isFailed(step) && !isRefusedBuild && lastWord.includes("Recovered"))
    yield "a run failed, and the owner thinks that all is well";
  if (!hasDeployed(step)) return;

  const everTold = world.messages.filter(({ subject }) => subject.includes("cannot be published"));
  for (const key of [...after.files.keys()].filter((key) => key.includes("Untitled"))) {
    if (!everTold.some(({ body }) => body.includes(key))) yield `the owner never heard of ${key}`;
    const isToldNow = messages.includes(`\n${key}`);
    if (isToldNow && toldBroken.has(key)) yield `the owner heard of ${key} again`;
    toldBroken.add(key);
  }
}

function* theDayGoesOn(story, step) {
  if (!step.run) return;
  const { before, after, run } = step;
  for (const [key, text] of after.files) {
    const isNewReason = key.endsWith(".reason.txt") && !before.files.has(key);
    const source = after.files.get(key.replace(".reason.txt", ""));
    if (source?.includes("A jotting on")) continue;
    const mark = markIn(source);
    // A source that stayed through an earlier bad spell has had its one more try.
    if (isNewReason && text.includes("too thin") && !story.spared.has(mark)) story.blamed++;
  }
  if (story.isModelBad) for (const mark of story.written) story.spared.add(mark);
  if (story.blamed > 2) yield `a bad model has cost ${story.blamed} sources`;

  const isOrdinary = isFinished(step) && !run.isErrand && !run.isDisturbed && !story.isModelBad;
  const hasUsedItsTries = story.written.length >= 3;
  if (!isOrdinary || hasUsedItsTries || run.line.startsWith("[posted]")) return;
  const date = today(story.world.platform);
  const used = [...story.posted.values()];
  const ownDates = [...before.pages, ...after.pages].map(
    ([, page]) => /published_time" content="(.*?)"/.exec(page)?.[1],
  );
  const isDayTaken = used.some((post) => post.date === date) || ownDates.includes(date);
  const isUsable = (source) =>
    !isSecret(source) &&
    !isJotting(source.text) &&
    !used.some(({ marks }) => marks.some((mark) => source.text.includes(mark)));
  if (!isDayTaken && sourcesIn(after.files).some(isUsable)) yield `the day and a source were free, but: ${run.line}`;
}

const CHECKS = [
  [1, onePostEach],
  [2, postedMeansLive],
  [3, nothingIsLost],
  [3, nothingIsUsedUp],
  [3, liveStaysLive],
  [4, workIsFinished],
  [5, nothingPrivateIsPublic],
  [6, ownerKnowsOnce],
  [7, theDayGoesOn],
] as const;

/** The promises that this step has broken, each as "number: what". */
export function promisesBrokenBy(story, step) {
  const wasUnsettled = story.isUnsettled;
  if (step.run?.hasDied) story.isUnsettled = true;
  else if (hasDeployed(step)) story.isUnsettled = false;
  const publishedBefore = [...story.posted.values()].flatMap(({ marks }) => marks);
  const known = { ...step, wasUnsettled, publishedBefore, siteUrl: story.site.url };
  return CHECKS.flatMap(([promise, check]) => [...check(story, known)].map((problem) => `${promise}: ${problem}`));
}
