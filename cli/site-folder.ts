import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { FolderFiles } from "../functions/platform/local/folder-files.js";
import { keepOutOfGit } from "../functions/platform/local/git-ignore.js";
import type { Files } from "../functions/platform/seams.js";
import { SETTINGS_FILE } from "../functions/platform/settings-file.js";

const RULES = `# Editorial rules

<!-- One rule a line. The writer and the checker both get them, and each rejection adds one. -->

- Use plain words and short sentences.
- No sales language and no exclamation marks.
`;

const SUPPORT_FILES = {
  "rules.md": RULES,
  "cdk.json": `${JSON.stringify({ app: `node -e "import('dawnpost/app')"` }, undefined, 2)}\n`,
  ".gitignore": ".dawnpost/\ncdk.out/\nnode_modules/\npublic/\n",
};

/** Gives a folder whatever it lacks of a site. The settings go last, as they mark it as one. */
export async function completeSiteFolder(dir: string, settings: string): Promise<Files> {
  const files = new FolderFiles(dir);
  for (const folder of ["inbox", "posts", "pages"]) mkdirSync(join(dir, folder), { recursive: true });
  keepOutOfGit(dir);
  for (const [key, text] of Object.entries({ ...SUPPORT_FILES, [SETTINGS_FILE]: settings })) {
    await files.put(key, text, { ifVersion: null });
  }
  return files;
}
