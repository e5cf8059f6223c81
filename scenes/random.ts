/** Numbers in [low, high). */
export type Random = (low?: number, high?: number) => number;

/** The same sequence for the same seed in every JavaScript engine: a counter, hashed. */
export function seededRandom(seed: number): Random {
  let counter = Math.imul(seed, 0x632be5ab);
  return (low = 0, high = 1) => {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = Math.imul(counter ^ (counter >>> 16), 0x7feb352d);
    bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
    return low + ((high - low) * ((bits ^ (bits >>> 16)) >>> 0)) / 2 ** 32;
  };
}
