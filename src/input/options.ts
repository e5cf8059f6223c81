import { ScreeError } from "../error.ts";
import { type Check, invalid, isList } from "./checks.ts";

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

/** A check of an option object. An absent object and a key set to `undefined` count as not given. */
export function options<T extends Checks>(checks: T): Check<Checked<T>> {
  return (value, name) => {
    if (value === undefined) return {};
    if (typeof value !== "object" || value === null || isList(value))
      throw invalid(name, value, "an object of options");
    const checked: Record<string, unknown> = {};
    for (const [key, item] of Object.entries(value)) {
      if (!Object.hasOwn(checks, key)) {
        const shown = key.slice(0, 40);
        const hint = `Did you mean "${nearest(shown, Object.keys(checks))}"?`;
        throw new ScreeError("unknown-option", `${name} has the unknown key "${shown}". ${hint}`);
      }
      if (item !== undefined) checked[key] = checks[key](item, `${name}.${key}`);
    }
    return checked as Checked<T>;
  };
}
