const listenersOf = new WeakMap<GPUDevice, Set<(message: string) => void>>();

/** Returns a function that stops the watch. A shared device outlives its worlds, and must not hold on to them. */
export function watchForLoss(device: GPUDevice, listener: (message: string) => void): () => void {
  if (!listenersOf.has(device)) listenersOf.set(device, listenTo(device));
  const listeners = listenersOf.get(device)!.add(listener);
  return () => void listeners.delete(listener);
}

function listenTo(device: GPUDevice): Set<(message: string) => void> {
  const listeners = new Set<(message: string) => void>();
  void device.lost.then(({ message, reason }) => {
    listenersOf.delete(device);
    for (const listener of listeners) listener(message || reason);
  });
  return listeners;
}
