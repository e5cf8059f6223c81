// Objects whose members throw when they are written. A frozen object would not do, since a function in sloppy mode
// writes to one in silence.

/** What a kernel's write to a read-only member throws. The host makes its own error of it. */
export class ReadOnlyWrite extends Error {
  constructor(readonly member: string) {
    super(member);
  }
}

/** Where each read-only member gets its value: a number's cell, the cell of a 0 or 1, or a getter's own object. */
export type Layout = Readonly<Record<string, number | { readonly flag: number } | { readonly object: unknown }>>;

/** What a view's accessors use. No member of a program's starts with $. Private fields would take several times as long to read. */
interface Backing {
  readonly $name: string;
  readonly $cells: Float64Array;
  readonly $objects: unknown[];
}

const GETTERS = {
  number: (at: number) =>
    function (this: Backing) {
      return this.$cells[at];
    },
  flag: (at: number) =>
    function (this: Backing) {
      return this.$cells[at] !== 0;
    },
  object: (at: number) =>
    function (this: Backing) {
      return this.$objects[at];
    },
};

/** Views with the same accessors share a hidden class, which keeps the code that reads them fast. */
const accessors = new Map<string, PropertyDescriptor>();

/** With no `kind`, it has no getter. */
function accessorOf(key: string, kind?: keyof typeof GETTERS, at = 0): PropertyDescriptor {
  const id = `${key} ${kind} ${at}`;
  function set(this: Backing): never {
    throw new ReadOnlyWrite(`${this.$name}.${key}`);
  }
  if (!accessors.has(id)) accessors.set(id, kind ? { get: GETTERS[kind](at), set, enumerable: true } : { set });
  return accessors.get(id)!;
}

/**
 * An object that a kernel knows as `name`. It shows `cells` through the members of `layout`, and has the members of
 * `writable` as they are. It lacks those of `absent`, and refuses writes to them too. It is sealed, so that in strict mode a
 * misspelt member throws.
 */
export function viewOf<Writable extends object = object>(
  name: string,
  cells: Float64Array,
  layout: Layout,
  writable?: Writable,
  absent: readonly string[] = [],
): Writable {
  const objects: unknown[] = [];
  const view = Object.defineProperties(
    {},
    { $name: { value: name }, $cells: { value: cells }, $objects: { value: objects } },
  );
  for (const [key, place] of Object.entries(layout)) {
    if (typeof place === "number") Object.defineProperty(view, key, accessorOf(key, "number", place));
    else if ("flag" in place) Object.defineProperty(view, key, accessorOf(key, "flag", place.flag));
    else Object.defineProperty(view, key, accessorOf(key, "object", objects.push(place.object) - 1));
  }
  for (const key of absent) Object.defineProperty(view, key, accessorOf(key));
  return Object.seal(Object.assign(view, writable));
}

export const COMPONENTS = ["x", "y", "z", "w"];

/** For a layout: a number at the cell `first`, or a vector of `width` components from there. */
export function valueAt(name: string, cells: Float64Array, first: number, width: number): Layout[string] {
  if (width === 1) return first;
  const layout = Object.fromEntries(COMPONENTS.slice(0, width).map((key, i) => [key, first + i]));
  return { object: viewOf(name, cells, layout) };
}

/** The layout of some numbers and vectors of the object `name`, which lie one after another from the cell `first`. */
export function layoutOf(
  name: string,
  cells: Float64Array,
  members: readonly { readonly name: string; readonly width: number }[],
  first = 0,
): Layout {
  let end = first;
  return Object.fromEntries(
    members.map(({ name: key, width }) => [key, valueAt(`${name}.${key}`, cells, (end += width) - width, width)]),
  );
}
