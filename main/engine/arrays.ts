/** 0, 1, … up to, but not including, `count`. */
export function indices(count: number): Int32Array {
  const all = new Int32Array(count);
  for (let index = 0; index < count; index++) all[index] = index;
  return all;
}

/** The indices under `count` that pass the test, ascending. */
export function indicesWhere(count: number, passes: (index: number) => boolean): Int32Array {
  const found = new Int32Array(count);
  let size = 0;
  for (let index = 0; index < count; index++) if (passes(index)) found[size++] = index;
  return found.slice(0, size);
}

/** How many items of an ascending list are under `limit`. */
export function countBelow(ascending: Int32Array, limit: number): number {
  let low = 0;
  let high = ascending.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (ascending[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** How often each code from 0 up to `count` occurs. Negative codes are passed over. */
export function countCodes(codes: Int16Array | Int32Array, count: number): number[] {
  const counts = new Int32Array(count);
  for (let at = 0; at < codes.length; at++) if (codes[at] >= 0) counts[codes[at]]++;
  return [...counts];
}

export const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));

export const lowestBit = (mask: number): number => 31 - Math.clz32(mask & -mask);

/** Changes no index, but tells V8 that it is a small integer and not negative, which saves checks in a hot loop. */
export const asIndex = (index: number): number => index & 0x7fff_ffff;

/** For the constants of hot loops. V8 keeps a small array where it can move, unless it was made from a buffer. */
export const scratchIntegers = (length: number): Int32Array => new Int32Array(new ArrayBuffer(4 * length));
