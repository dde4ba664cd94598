/** The last bytes of a stream of any length, in a fixed amount of memory. */
export class Tail {
  private readonly ring: Buffer;
  /** How many bytes there have been in all. */
  total = 0;

  constructor(size: number) {
    this.ring = Buffer.alloc(size);
  }

  add(bytes: Uint8Array): void {
    const size = this.ring.length;
    const kept = bytes.subarray(-size);
    const start = (this.total + bytes.length - kept.length) % size;
    const roomAtEnd = size - start;
    this.ring.set(kept.subarray(0, roomAtEnd), start);
    this.ring.set(kept.subarray(roomAtEnd), 0);
    this.total += bytes.length;
  }

  bytes(): Buffer {
    if (this.total <= this.ring.length) return this.ring.subarray(0, this.total);
    const oldest = this.total % this.ring.length;
    return Buffer.concat([this.ring.subarray(oldest), this.ring.subarray(0, oldest)]);
  }
}
