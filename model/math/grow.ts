type Growable = Float64Array | Float32Array | Int32Array | Uint32Array | Uint16Array | Uint8Array;

/** A count and a little more, so that the few bodies that follow a large batch do not have all of it copied. */
export const padded = (count: number): number => count + Math.floor(count / 64);

/** Returns `array` if it has room for `length` items, else a copy that is at least half as long again. */
export function withRoom<T extends Growable>(array: T, length: number): T {
  if (length <= array.length) return array;
  const Kind = array.constructor as new (length: number) => T;
  const grown = new Kind(Math.max(padded(length), Math.ceil(array.length * 1.5)));
  grown.set(array);
  return grown;
}
