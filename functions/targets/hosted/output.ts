import { shortHash } from "./short-hash.js";

/** One file of the site, which is rendered only if it has to be written. */
export interface Output {
  path: string;
  /** Stands for all that the file depends on besides the look. If neither has changed, the file has not. */
  inputs: string;
  render(): string | Uint8Array | Promise<string | Uint8Array>;
}

/** For a file that is cheap to render every time. The hash of its content serves as its inputs. */
export function renderedOutput(path: string, content: string): Output {
  return { path, inputs: shortHash(content), render: () => content };
}
