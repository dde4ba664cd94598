// postcss-safe-parser comes without types.
declare module "postcss-safe-parser/lib/safe-parser.js" {
  import type { Input, Root } from "postcss";

  export default class SafeParser {
    root: Root;
    constructor(input: Input);
    parse(): void;
    precheckMissedSemicolon(): void;
  }
}
