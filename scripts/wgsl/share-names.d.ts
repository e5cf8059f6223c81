export function shareNames(
  names: readonly string[],
  scopes: readonly ReadonlySet<string>[],
  shorts: readonly string[],
): Map<string, string>;
