const PRIMES = [0x9e3779b1, 0x85ebca77, 0xc2b2ae3d];

const rotated = (value: number, bits: number): number => (value << bits) | (value >>> (32 - bits));
const round = (lane: number, word: number): number =>
  Math.imul(rotated((lane + Math.imul(word, 0x85ebca77)) | 0, 13), 0x9e3779b1);

/** Yann Collet's XXH32 with a seed of 0, of one or more whole stripes of four words. Any change of one word changes it. */
export function checksumOf(words: Int32Array): number {
  let [a, b, c, d] = [(PRIMES[0] + PRIMES[1]) | 0, PRIMES[1] | 0, 0, -PRIMES[0] | 0];
  for (let i = 0; i < words.length; i += 4) {
    a = round(a, words[i]);
    b = round(b, words[i + 1]);
    c = round(c, words[i + 2]);
    d = round(d, words[i + 3]);
  }
  let hash = rotated(a, 1) + rotated(b, 7) + rotated(c, 12) + rotated(d, 18) + words.byteLength;
  hash = Math.imul(hash ^ (hash >>> 15), PRIMES[1]);
  hash = Math.imul(hash ^ (hash >>> 13), PRIMES[2]);
  return hash ^ (hash >>> 16);
}

const BLOCK_NUMBERS = 512;

/** A checksum of numbers. Each block of them starts with the checksum of those before. */
export class Digest {
  private readonly block = new Float64Array(BLOCK_NUMBERS);
  private readonly words = new Int32Array(this.block.buffer);
  private count = 1;

  constructor(private readonly isOfDevice: boolean) {}

  /** The two zeros count alike, and so do all NaNs, whose bits differ between machines. */
  add(value: number): void {
    if (this.count === BLOCK_NUMBERS) this.finish();
    this.block[this.count++] = Number.isNaN(value) ? Number.MIN_VALUE : value + 0;
  }

  addAll(values: ArrayLike<number>, start: number, end: number): void {
    for (let i = start; i < end; i++) this.add(values[i]);
  }

  /** A point and what follows it, in a device's precision: which further digits the host has depends on when it read. */
  addMotion(values: Float64Array, start: number, end: number): void {
    for (let i = start; i < end; i++) {
      const cell = i < start + 2 ? Math.round(values[i]) : 0;
      this.add(this.isOfDevice ? cell + Math.fround(values[i] - cell) : values[i]);
    }
  }

  finish(): number {
    this.block.fill(this.count, this.count);
    this.count = 1;
    return (this.block[0] = checksumOf(this.words) >>> 0);
  }
}
