/**
 * Gives each of `names` in turn the first short name that is free in all the scopes that it appears in. So names that never
 * meet share one, and the most used ones, which come first, get the shortest.
 */
export function shareNames(names, scopes, shorts) {
  const taken = scopes.map(() => new Set());
  return new Map(
    names.map((name) => {
      const own = taken.filter((_, i) => scopes[i].has(name));
      const short = shorts.find((one) => own.every((scope) => !scope.has(one))) ?? name;
      for (const scope of own) scope.add(short);
      return [name, short];
    }),
  );
}
