import { LARGEST_BUFFER } from '../../../shared/methods/descriptor.ts';

type NumberArray = Int8Array | Uint8Array | Int32Array | Float32Array | Float64Array | BigInt64Array;

interface ArrayType<Items extends NumberArray> {
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): Items;
  BYTES_PER_ELEMENT: number;
}

/** A zeroed array that every thread can read and write. */
export function sharedArray<Items extends NumberArray>(type: ArrayType<Items>, length: number): Items {
  return new type(new SharedArrayBuffer(length * type.BYTES_PER_ELEMENT), 0, length);
}

/**
 * Named shared arrays that are reused from one trial to the next. Shared memory is freed only once every thread has
 * collected its garbage, which threads that allocate nothing never do.
 */
export class Workspace {
  readonly #buffers = new Map<string, SharedArrayBuffer>();

  /** The contents are whatever the last user of this name left. */
  array<Items extends NumberArray>(name: string, type: ArrayType<Items>, length: number): Items {
    const bytes = length * type.BYTES_PER_ELEMENT;
    let buffer = this.#buffers.get(name);
    if (!buffer || buffer.byteLength < bytes) {
      buffer = new SharedArrayBuffer(withHeadroom(bytes));
      this.#buffers.set(name, buffer);
    }
    return new type(buffer, 0, length);
  }

  copy(name: string, items: Int32Array): Int32Array {
    const copy = this.array(name, Int32Array, items.length);
    copy.set(items);
    return copy;
  }
}

/** A buffer that is outgrown lingers, so each has room to grow. */
const withHeadroom = (bytes: number): number => Math.max(bytes, Math.min(2 * bytes, bytes + 2 ** 26, LARGEST_BUFFER));
