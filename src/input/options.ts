import { type Check, invalid } from "./checks.ts";
import { ScreeError } from "./error.ts";

type Checks = Readonly<Record<string, Check<unknown>>>;

/** What `options(checks)` returns: the keys that were given, checked. */
export type Checked<T extends Checks> = { -readonly [Key in keyof T]?: ReturnType<T[Key]> };

/** The fewest insertions, deletions and replacements that turn one word into another. */
function editDistance(from: string, to: string): number {
  let row = Array.from({ length: to.length + 1 }, (_, j) => j);
  for (let i = 0; i < from.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < to.length; j++)
      next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + Number(from[i] !== to[j])));
    row = next;
  }
  return row[to.length];
}

function nearest(word: string, known: string[]): string {
  const lower = word.toLowerCase();
  // A key that holds the word, as "linearVelocity" holds "velocity", is as near as one typo.
  const distances = known.map((key) =>
    key.toLowerCase().includes(lower) ? 1 : editDistance(lower, key.toLowerCase()),
  );
  return known[distances.indexOf(Math.min(...distances))];
}

function unknownKey(name: string, key: string, known: string[]): ScreeError {
  const shown = key.slice(0, 40);
  return new ScreeError(
    "unknown-option",
    `${name} has the unknown key "${shown}". Did you mean "${nearest(shown, known)}"?`,
  );
}

/** A class may have members of its own, so only those that look like a misspelt option are refused. */
function assertNoInheritedTypo(value: object, name: string, known: string[]): void {
  for (
    let from = Object.getPrototypeOf(value) as object | null;
    from && Object.getPrototypeOf(from);
    from = Object.getPrototypeOf(from) as object | null
  ) {
    for (const [key, member] of Object.entries(Object.getOwnPropertyDescriptors(from))) {
      if (typeof member.value === "function" || known.includes(key)) continue;
      const isTypo = (option: string): boolean =>
        !(option in value) && editDistance(key.slice(0, 40), option) <= option.length >> 2;
      if (known.some(isTypo)) throw unknownKey(name, key, known);
    }
  }
}

/**
 * A check of an option object, whose values may be inherited or come from getters. An absent object and a key set to
 * `undefined` count as not given.
 */
export function options<T extends Checks>(checks: T): Check<Checked<T>> {
  const known = Object.keys(checks);
  return (value, name) => {
    if (value === undefined) return {};
    // A list, a Map or a promise has none of the keys, and would pass for no options.
    if (typeof value !== "object" || value === null || Symbol.iterator in value || "then" in value)
      throw invalid(name, value, "an object of options");
    for (const key of Object.keys(value)) if (!Object.hasOwn(checks, key)) throw unknownKey(name, key, known);
    if (Object.getPrototypeOf(value) !== Object.prototype) assertNoInheritedTypo(value, name, known);
    const checked: Record<string, unknown> = {};
    for (const key of known) {
      const item = (value as Record<string, unknown>)[key];
      if (item !== undefined) checked[key] = checks[key](item, `${name}.${key}`);
    }
    return checked as Checked<T>;
  };
}
