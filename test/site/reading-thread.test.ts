import { expect, test } from "vitest";
import { readMany } from "../../functions/targets/hosted/read-many.js";
import { folderSite, ownPost, postText } from "./support.js";

test("two threads read the same as one", async () => {
  const kinds = [
    (number) => ownPost(`<b>Own</b> post ${number}. ${"With *some* [words](/a/). ".repeat(100)}`),
    (number) => postText({ body: `<b>From a run</b> ${number}.` }),
    () => "---\ntitle: [never closed\n---\n",
  ];
  const posts = Array.from({ length: 900 }, (_, number) => [`posts/p${number}.md`, kinds[number % 3](number)]);
  const site = folderSite(Object.fromEntries(posts));
  const keys = [...posts.map(([key]) => key), "posts/gone.md"];
  const byKey = (readings) => readings.toSorted((a, b) => a.key.localeCompare(b.key));

  // Only a site on this machine has a `publicDir`, and gets the second thread.
  const byTwo = await readMany({ ...site, publicDir: `${site.dir}/public` }, keys);
  expect(byTwo.filter(({ broken }) => broken)).toHaveLength(300);
  expect(byKey(byTwo)).toEqual(byKey(await readMany(site, keys)));
});
