// Stores and debuggers put objects inside a `Proxy`, through which private fields cannot be reached and which is not
// identical to what it holds. So a shape or handle can give its true self, and its members always act on that.

/** Its value is a function, which a deep proxy hands on as it is. */
const SELF = Symbol("self");

type Member = (this: unknown, ...args: unknown[]) => unknown;

/** The prototypes whose members are redirected. */
const redirected = new WeakSet<object>();

/** The shape or handle inside a proxy. Any other value is given back. */
export function unwrap<T>(value: T): T {
  return (value as { [SELF]?: () => T } | undefined)?.[SELF]?.() ?? value;
}

/** Lets `unwrap` find an object. */
export function markSelf<T extends object>(object: T): T {
  return Object.defineProperty(object, SELF, { value: () => object });
}

function redirect(member: Member): Member {
  return function (...args) {
    return member.apply(unwrap(this), args);
  };
}

/** Makes a handle's methods and properties work through a proxy too. */
export function allowProxies<T extends object>(handle: T): T {
  markSelf(handle);
  let prototype = Object.getPrototypeOf(handle) as object;
  for (
    ;
    prototype !== Object.prototype && !redirected.has(prototype);
    prototype = Object.getPrototypeOf(prototype) as object
  ) {
    redirected.add(prototype);
    for (const key of Reflect.ownKeys(prototype)) {
      const descriptor: Partial<Record<"value" | "get" | "set", Member>> = Object.getOwnPropertyDescriptor(
        prototype,
        key,
      )!;
      for (const part of ["value", "get", "set"] as const)
        if (descriptor[part] && key !== "constructor") descriptor[part] = redirect(descriptor[part]);
      Object.defineProperty(prototype, key, descriptor);
    }
  }
  return handle;
}
