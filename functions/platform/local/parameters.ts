import { getText } from "../records.js";
import type { Files, Parameters } from "../seams.js";

/** `secrets/git-token` is read from `DAWNPOST_GIT_TOKEN`. */
export const variableFor = (secret: string): string =>
  `DAWNPOST_${secret.replace("secrets/", "").replace(/\W/g, "_").toUpperCase()}`;

/** Secrets come from the environment. What dawnpost itself sets is kept in files. */
export class LocalParameters implements Parameters {
  constructor(private readonly files: Files) {}

  async get(name: string): Promise<string | undefined> {
    const variable = name.startsWith("secrets/") && process.env[variableFor(name)];
    if (variable) return variable;
    return (await getText(this.files, name))?.trim();
  }

  async create(name: string, value: string): Promise<string> {
    await this.files.put(name, value, { ifVersion: null });
    return (await this.get(name)) ?? value;
  }

  remove(name: string): Promise<void> {
    return this.files.remove([name]);
  }
}
