interface InspectOptions {
  readonly depth?: number | null;
}

type Inspect = (value: unknown, options: InspectOptions) => string;

/**
 * Has the handles of a class print under a name. Their state is in getters, which Node, Deno and Bun would leave out, so
 * there they show `keys`, but for those that are empty.
 */
export function nameHandles({ prototype }: { prototype: object }, name: string, keys: readonly string[]): void {
  function print(
    this: Record<string, unknown>,
    depth: number | null,
    options: InspectOptions,
    inspect: Inspect,
  ): string {
    if (depth !== null && depth < 0) return `[${name}]`;
    const shown = keys.map((key) => [key, this[key]]).filter(([, value]) => value !== undefined && value !== "");
    // A handle's user data may lead back to it, so the depth must run out.
    const inner = { ...options, depth: Math.min(depth ?? Infinity, 3) };
    return `${name} ${this.destroyed ? "(destroyed) " : ""}${inspect(Object.fromEntries(shown), inner)}`;
  }
  Object.defineProperties(prototype, {
    [Symbol.toStringTag]: { configurable: true, get: () => name },
    [Symbol.for("nodejs.util.inspect.custom")]: { configurable: true, value: print },
  });
}
