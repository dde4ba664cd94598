const UP_TO_LAST_EMPTY_LINE = /^.*\n[ \t]*\n/s;

/** A post's text as its tags are expanded. The last block is kept apart, since a later tag may take it back. */
export class ExpandedText {
  private earlierBlocks = "";
  /** All since the last empty line that the author typed. One that a tag gave ends no block. */
  block = "";

  addTyped(typed: string): void {
    const ending = UP_TO_LAST_EMPTY_LINE.exec(typed)?.[0] ?? "";
    if (ending) this.endBlock(ending);
    this.block += typed.slice(ending.length);
  }

  endBlock(ending = ""): void {
    this.earlierBlocks += this.block + ending;
    this.block = "";
  }

  toString(): string {
    return this.earlierBlocks + this.block;
  }
}
