const NAP_MS = 1;

/**
 * Awaits GPU work without spinning. Dawn polls from Node's event loop as fast as it can, which takes
 * a whole core from a software driver. Napping once per turn of the loop gives the core back.
 */
export async function quietly<T>(work: Promise<T>): Promise<T> {
  // A browser has no such loop.
  if (!("setImmediate" in globalThis)) return work;
  const cell = new Int32Array(new SharedArrayBuffer(4));
  let next = setImmediate(function nap() {
    Atomics.wait(cell, 0, 0, NAP_MS);
    next = setImmediate(nap);
  });
  try {
    return await work;
  } finally {
    clearImmediate(next);
  }
}
