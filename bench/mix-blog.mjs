import fs from "node:fs";
import { join } from "node:path";
import { randomFrom } from "./random.mjs";
import { dayOf, postsOf } from "./repeat-blog.mjs";

/** Of the words in a post. A real blog keeps meeting new names and terms, and so these are made up. */
const SHARE_OF_NEW_WORDS = 0.01;

/**
 * Writes `count` posts of a blog's paragraphs, drawn at random. Repeated posts would make a search index that
 * compresses far better than a real one.
 */
export function mixBlog(blogDir, count, dir) {
  const random = randomFrom(1);
  const oneOf = (items) => items[Math.floor(random() * items.length)];
  const posts = postsOf(blogDir).filter(({ name }) => !name.endsWith(".html"));
  const titles = posts.map(({ text }) => /^title: .*/m.exec(text)[0]);
  const paragraphsByPost = posts.map(({ text }) => text.split(/\n\s*\n/).filter((block) => /^\p{L}/u.test(block)));
  const paragraphs = paragraphsByPost.flat();
  const words = paragraphs.flatMap((paragraph) => paragraph.match(/\b[a-z]{6,}\b/g) ?? []);
  const newWord = () => oneOf(words).slice(0, 4) + oneOf(words).slice(-4);
  const withNewWords = (text) => text.replace(/ /g, () => (random() < SHARE_OF_NEW_WORDS ? ` ${newWord()} ` : " "));

  fs.mkdirSync(dir, { recursive: true });
  for (let number = 0; number < count; number++) {
    const body = oneOf(paragraphsByPost).map(() => withNewWords(oneOf(paragraphs)));
    const text = `---\n${oneOf(titles)}\n---\n\n${body.join("\n\n")}\n`;
    fs.writeFileSync(join(dir, `${dayOf(number)}-post-${number}.md`), text);
  }
}
