import fs from "node:fs";
import { extname, join } from "node:path";

export function postsOf(blogDir) {
  const names = fs.readdirSync(blogDir).filter((name) => /^\d.*\.(md|markdown|html)$/.test(name));
  return names.sort().map((name) => ({ name, text: fs.readFileSync(join(blogDir, name), "utf8") }));
}

/** Post 0 is the newest. */
export const dayOf = (number) => new Date(Date.UTC(2026, 10, 30 - number)).toISOString().slice(0, 10);

/** Writes `count` copies of a Hugo blog's posts, one a day up to 2026-11-30. Only their dates and addresses differ. */
export function repeatBlog(blogDir, count, dir) {
  const posts = postsOf(blogDir);
  fs.mkdirSync(dir, { recursive: true });
  for (let number = 0; number < count; number++) {
    const { name, text } = posts[number % posts.length];
    const date = dayOf(number);
    const copy = text
      .replace(/^date: .*/m, `date: ${date}T00:00:00Z`)
      .replace(/^slug: "?([^"\r\n]*)"?/m, `slug: $1-${number}`)
      .replace(/^(aliases:\s+- \/)/m, `$1${number}/`);
    fs.writeFileSync(join(dir, `${date}-post-${number}${extname(name)}`), copy);
  }
}
