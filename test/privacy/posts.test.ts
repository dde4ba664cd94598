import { expect, test } from "vitest";
import { note, startWorld } from "../support/world.js";

const post = (fields, body) => `---\ndate: 2027-01-01\n${fields}\n---\n${body}\n`;

async function built(files) {
  const world = await startWorld("local");
  for (const [key, text] of Object.entries(files)) await world.platform.files.put(key, text);
  return Object.assign(world, { line: await world.run({ errand: "build" }) });
}

test.each(["private: true", "Confidential: yes", "publish: false", "public: false", "status: private"])(
  "%s takes a post and a page off the site",
  async (flag) => {
    const keys = ["posts/salaries.md", "pages/salaries.md"];
    const world = await built(Object.fromEntries(keys.map((key) => [key, post("title: Salaries", "Text.")])));
    expect(await world.publicText()).toMatch(/salaries/i);
    for (const key of keys) await world.platform.files.put(key, post(`title: Salaries\n${flag}`, "Text."));
    await world.run();
    expect(await world.publicText()).not.toMatch(/salaries/i);
  },
);

test.each([
  "# Bees\n\nThey fly %%salaries%% far.",
  "# Bees %%salaries%%\n\nThey fly far.%%salaries%%",
  "%%\nsalaries\n\n![salaries](a.png)\n%%\n# Bees\n\nThey fly far.",
  "# Bees\r\n\r\n- They fly %% salaries\r\nsalaries %% far.",
  "# Bees\n\nThey fly {% comment %}salaries{% endcomment %} far.",
])("no comment in %j is public", async (body) => {
  const world = await built({ "posts/bees.md": post("", body) });
  expect(await world.page("posts/bees/index.html")).toMatch(/<h1>Bees<\/h1>[\s\S]*They fly +far/);
  expect(await world.publicText()).not.toContain("salaries");
});

test("%% stays in code, after a figure and behind a backslash", async () => {
  const world = await built({ "posts/a.md": post("title: A", "`%%time` 50%% or 60%% \\%% c\n\n```\n%%bash\n```") });
  expect(await world.page("posts/a/index.html")).toMatch(/%%time<\/code> 50%% or 60%% %% c[\s\S]*%%bash/);
});

test("a comment that is never closed is an error with its line", async () => {
  const world = await built({ "posts/a.md": post("title: A", "Text.\n\n%% salaries") });
  expect(world.line).toMatch(/^\[failed\] posts\/a\.md, line 7: .*never closed/);
});

test("%% in a plain text source is text", async () => {
  const world = await startWorld("local");
  await world.drop("a.txt", note("Bees", "Type %%time or {% comment %} first."));
  expect(await world.run()).toBe("[posted] bees");
  expect(await world.page("posts/bees/index.html")).toContain("Type %%time or {% comment %} first.");
});

test("a folder called Private, and a comment in a title, are not public either", async () => {
  const world = await built({
    "posts/Private/a.md": post("title: Salaries", "Text."),
    "posts/private/index.md": post('title: "Keys %%salaries%%"', "Text."),
  });
  expect(await world.page("posts/private/index.html")).toContain("<h1>Keys</h1>");
  expect(await world.publicText()).not.toMatch(/salaries/i);
});
