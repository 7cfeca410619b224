/** Chunks that can be looked at before they are read. Leaving a loop over it does not close what it reads from. */
export class ByteStream implements AsyncIterable<Buffer> {
  readonly #chunks: AsyncIterator<Buffer> | Iterator<Buffer>;
  #ahead: Buffer | null = null;

  constructor(chunks: AsyncIterable<Buffer> | Iterable<Buffer>) {
    this.#chunks = Symbol.asyncIterator in chunks ? chunks[Symbol.asyncIterator]() : chunks[Symbol.iterator]();
  }

  /** The first bytes, or all of them if there are fewer. */
  async peek(length: number): Promise<Buffer> {
    const parts: Buffer[] = [];
    let size = 0;
    for await (const chunk of this) {
      parts.push(chunk);
      size += chunk.length;
      if (size >= length) break;
    }
    const head = parts.length === 1 ? parts[0] : Buffer.concat(parts);
    if (size > 0) this.#ahead = head;
    return head.subarray(0, length);
  }

  /** Exactly so many bytes. */
  async take(length: number): Promise<Buffer> {
    const taken = await this.peek(length);
    if (taken.length < length) throw new Error('Cut short');
    this.#ahead = this.#ahead && this.#ahead.length > length ? this.#ahead.subarray(length) : null;
    return taken;
  }

  async drain(): Promise<void> {
    while (!(await this.#chunks.next()).done);
  }

  [Symbol.asyncIterator](): AsyncIterator<Buffer> {
    return {
      next: async () => {
        const value = this.#ahead;
        this.#ahead = null;
        return value ? { value } : this.#chunks.next();
      },
    };
  }
}

export const CHUNK_BYTES = 1 << 20;

export function* slices(bytes: Uint8Array, size = CHUNK_BYTES): Generator<Buffer> {
  for (let at = 0; at < bytes.length; at += size) {
    yield Buffer.from(bytes.buffer, bytes.byteOffset + at, Math.min(size, bytes.length - at));
  }
}
