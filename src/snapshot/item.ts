// State is declared once, as a list of items. Save, restore, checkpoint, rewind, checksum, clear and destroy walk that list:
//
//   checkpoint = capture      save = capture, encode      rewind = check, load      restore = decode, check, load

import { type Check, wholeBetween } from "../input/checks.ts";
import type { Digest } from "./checksum.ts";
import { assertKnown, type Part } from "./container.ts";

/** A snapshot or one of its parts, as plain data. Its tables are further properties. */
export interface Frame {
  readonly header: Record<string, unknown>;
  readonly parts: Part[];
}

/** One call of `save`. */
export interface Saving {
  readonly keepsUserData: boolean;
  /** What a device has yet to add. Each gives false if a step before the call could not be taken. */
  readonly waits: (Promise<boolean> | boolean)[];
  /** These run in turn once all that has arrived. */
  readonly finishers: (() => void)[];
}

/** Gives a checked value of the header. */
export type Read = <T>(key: string, check: Check<T>) => T;

/** A piece of state. Only `unload`, `load`, `clear` and `destroy` change it, and they do not throw. */
export interface Item<File extends Frame = Frame, Value = unknown> {
  /** Later changes must leave a checkpoint's value as it is. `reuse` is a former value that may be written over. */
  capture(isCheckpoint: boolean, reuse?: Value): Value;
  /** It is called straight after `capture`. */
  encode(value: Value, file: File, saving: Saving): void;
  /** Throws if the file contradicts itself. The items before it have checked their share. */
  decode(file: File, read: Read): Value;
  /** Throws if this world cannot take the value. */
  check?(value: Value, action: string): void;
  /** Runs for all items before any is loaded, so that the handles which go can keep their last values. */
  unload?(value: Value, isRewind: boolean): void;
  load(value: Value, isRewind: boolean): void;
  /** Adds what getters show on both back ends, but for ids, which a restore changes. */
  digest?(digest: Digest): void;
  clear?(): void;
  destroy?(): void;
}

/** A check of a value that older snapshots lack. */
export const orElse =
  <T>(check: Check<T>, fallback: () => T): Check<T> =>
  (value, name) =>
    value === undefined ? fallback() : check(value, name);

export const count = wholeBetween(0, 2 ** 52);
export const countOrZero = orElse(count, () => 0);

/** A property whose value is replaced and never changed, under a name in the header. A header that `mayLack` it leaves it. */
export function scalar<Owner, Key extends keyof Owner & string>(
  owner: Owner,
  key: Key,
  check: Check<Owner[Key]>,
  name: string = key,
  mayLack = false,
): Item<Frame, Owner[Key]> {
  return {
    capture: () => owner[key],
    encode: (value, { header }) => (header[name] = value),
    decode: (_, read) => read(name, mayLack ? orElse(check, () => owner[key]) : check),
    load: (value) => (owner[key] = value),
  };
}

/** The next id of a kind, saved as the newest. A rewind gives ids again, and a restore never does. */
export function idCounter(owner: { nextId: number }, name: string, check = count): Item<Frame, number> {
  return {
    capture: () => owner.nextId,
    encode: (nextId, { header }) => (header[name] = nextId - 1),
    decode: (_, read) => Math.max(owner.nextId, read(name, check) + 1),
    load: (nextId) => (owner.nextId = nextId),
  };
}

/** Its `decode` needs the `read` of an outer header only if it has a key in that. */
export interface Group<File extends Frame> extends Required<Omit<Item<File, unknown[]>, "decode" | "unload">> {
  decode(file: File, read?: Read): unknown[];
}

/** Several items as one, which has a header to itself: the file's, or the object under `key` in that. */
export function group<File extends Frame>(items: readonly Item<File>[], key?: string): Group<File> {
  return {
    capture: (isCheckpoint, reuse) => items.map((item, i) => item.capture(isCheckpoint, reuse?.[i])),
    encode(values, file, saving) {
      const own = key ? { ...file, header: (file.header[key] = {}) } : file;
      items.forEach((item, i) => item.encode(values[i], own, saving));
    },
    decode(file, readOuter) {
      const header = key ? readOuter!(key, (value) => value as Frame["header"]) : file.header;
      const unread = new Set(Object.keys(header));
      const read: Read = (name, check) => (unread.delete(name), check(header[name], name));
      const values = items.map((item) => item.decode(file, read));
      assertKnown(unread.size === 0, "a value");
      return values;
    },
    check: (values, action) => items.forEach((item, i) => item.check?.(values[i], action)),
    load(values, isRewind) {
      items.forEach((item, i) => item.unload?.(values[i], isRewind));
      items.forEach((item, i) => item.load(values[i], isRewind));
    },
    digest: (digest) => items.forEach((item) => item.digest?.(digest)),
    clear: () => items.forEach((item) => item.clear?.()),
    destroy: () => items.toReversed().forEach((item) => item.destroy?.()),
  };
}
