import { KEY_BITS, RADIX_BITS } from "../../model/constants.ts";
import { withRoom } from "../../model/math/grow.ts";

const RADIX = 1 << RADIX_BITS;

/** A stable least-significant-digit sort. */
export class RadixSort {
  /** Each key is a low word and a high one. Filled by the caller after `reserve`; ascending after `sort`. */
  keys = new Uint32Array(0);
  /** After `sort`: where each key stood before. */
  order = new Uint32Array(0);
  private spareKeys = new Uint32Array(0);
  private spareOrder = new Uint32Array(0);
  private readonly offsets = new Uint32Array(RADIX);

  reserve(count: number): void {
    this.keys = withRoom(this.keys, 2 * count);
    this.order = withRoom(this.order, count);
    this.spareKeys = withRoom(this.spareKeys, 2 * count);
    this.spareOrder = withRoom(this.spareOrder, count);
  }

  sort(count: number, keyBits = KEY_BITS): void {
    for (let i = 0; i < count; i++) this.order[i] = i;
    for (let shift = 0; shift < keyBits; shift += RADIX_BITS) this.sortByDigit(count, shift);
  }

  private sortByDigit(count: number, shift: number): void {
    const { keys, order, spareKeys, spareOrder, offsets } = this;
    const word = shift >> 5;
    offsets.fill(0);
    for (let i = 0; i < count; i++) offsets[(keys[2 * i + word] >>> (shift & 31)) & (RADIX - 1)]++;
    // Most high digits are the same in all keys.
    if (count === 0 || offsets[(keys[word] >>> (shift & 31)) & (RADIX - 1)] === count) return;
    for (let digit = 0, total = 0; digit < RADIX; digit++) {
      const digitCount = offsets[digit];
      offsets[digit] = total;
      total += digitCount;
    }
    for (let i = 0; i < count; i++) {
      const place = offsets[(keys[2 * i + word] >>> (shift & 31)) & (RADIX - 1)]++;
      spareKeys[2 * place] = keys[2 * i];
      spareKeys[2 * place + 1] = keys[2 * i + 1];
      spareOrder[place] = order[i];
    }
    this.keys = spareKeys;
    this.order = spareOrder;
    this.spareKeys = keys;
    this.spareOrder = order;
  }
}
