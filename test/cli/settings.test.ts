import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadSettings } from "../../functions/platform/settings-file.js";
import { scratch } from "../support/scratch.js";

function load(text, env = undefined) {
  const dir = scratch();
  writeFileSync(join(dir, "dawnpost.yaml"), text);
  return loadSettings(dir, env);
}

const CLEAN = "site:\n  title: Größe\n  language: de-AT\nprivacy:\n  public:\n    - a@example.com\n";

test.each([
  ["a byte order mark and CRLF", `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`],
  ["bare CRs", CLEAN.replaceAll("\n", "\r")],
  ["no-break spaces", CLEAN.replaceAll(" ", "\u00a0")],
  ["a locale's spelling of the language", CLEAN.replace("de-AT", "DE_at")],
  ["an emptied section", `${CLEAN}writer:\n`],
])("a file with %s gives the same settings", (_name, text) => {
  expect(load(text)).toEqual(load(CLEAN));
});

test("a title is enough, and the defaults hold drafts for review", () => {
  expect(load("site: { title: A }")).toMatchObject({ review: "first-week", writer: { monthlyBudgetUsd: 10 } });
  expect(() => load("")).toThrow("site.title is missing");
});

test("an environment merges into sections, unsets with null, and must exist", () => {
  const text = `site: { title: A, author: B, language: de }
environments:
  prod: { site: { title: C, author: null }, alerts: off }
  bare:
`;
  expect(load(text, "prod")).toMatchObject({ site: { title: "C", language: "de" }, alerts: "off" });
  expect(load(text, "prod").site.author).toBeUndefined();
  expect(load(text, "bare")).toEqual(load(text));
  expect(() => load(text, "pord")).toThrow("environments.pord is missing (defined: prod, bare)");
});

test.each(["webhook:https://hooks.example/secret", "webhook=secret", "webhook secret"])(
  "%s in braces is an error, which does not quote the value",
  (typo) => {
    expect(() => load(`site: { title: A }\nalerts: { ${typo} }`)).toThrow(
      /^dawnpost.yaml: "webhook" needs a colon and a space before its value.$/,
    );
  },
);

test.each(["git@git.example.com:me/blog.git", "ssh://git@git.example.com:2222/me/blog.git"])(
  "the SSH remote %s is answered with its HTTPS form",
  (url) => {
    const text = `site: { title: A, url: "https://a.example" }\ntarget: { git: { generator: hugo, url: "${url}" } }`;
    expect(() => load(text)).toThrow("Give https://git.example.com/me/blog.git with a token");
  },
);

test.each([
  ["http://notes.example.com", "{ wordpress: { username: a } }", "site.url must start with https://"],
  ["https://notes.example.com/wp-admin/", "{ wordpress: { username: a } }", "address of the home page"],
  ["http://127.0.0.1.example.com", "{ wordpress: { username: a } }", "site.url must start with https://"],
  ["https://notes.example.com", '{ wordpress: { username: "a:sesame" } }', "must be the user's name alone"],
  ["https://notes.example.com", "{ wordpress: { username: a, password: sesame } }", "target.wordpress.password"],
  [
    "https://notes.example.com",
    '{ wordpress: { username: a }, git: { generator: hugo, url: "https://example.com/a.git" } }',
    "either git or wordpress",
  ],
])("%s with the target %s is refused, and no password is quoted", (url, target, words) => {
  const loading = () => load(`site: { title: A, url: "${url}" }\ntarget: ${target}`);
  expect(loading).toThrow(words);
  expect(loading).not.toThrow("sesame");
});
