import { boolean } from "../input/checks.ts";
import { options } from "../input/options.ts";
import { captureAttribute } from "../snapshot/attributes.ts";
import { encode } from "../snapshot/snapshot-data.ts";
import { Capture } from "./capture.ts";
import type { Registry } from "./registry.ts";
import type { Stepper } from "./stepper.ts";

const saveOptions = options({ userData: boolean });

/** Copies the world as it is at the call. What a device has to add is there once `ready` has resolved. */
function begin(name: string, registry: Registry, stepper: Stepper, settings: unknown) {
  registry.assertOpen(name);
  const { userData = false } = saveOptions(settings, `${name}: options`);
  const capture = new Capture(registry, stepper, userData);
  const plugins = [
    ...registry.model.attributes.map((column) => captureAttribute(column, registry.attributes.driver)),
    ...registry.plugins.list.map((plugin) => ({ tag: plugin.tag, ...plugin.capture(userData) })),
  ];
  const waits = [registry.backend.capture(capture.snapshotData), ...plugins.map(({ fetch }) => fetch())];
  stepper.delivery.whenHeard(capture);
  const finish = (): Uint8Array<ArrayBuffer> =>
    encode({
      ...capture.finish(),
      parts: [...capture.snapshotData.parts, ...plugins.map((part) => ({ tag: part.tag, bytes: part.encode() }))],
    });
  return { waits, finish };
}

export function saveSync(registry: Registry, stepper: Stepper, settings: unknown): Uint8Array<ArrayBuffer> {
  return begin("saveSync", registry, stepper, settings).finish();
}

export async function save(registry: Registry, stepper: Stepper, settings: unknown): Promise<Uint8Array<ArrayBuffer>> {
  const { backend } = registry;
  if (backend.isStalled) await backend.catchUp();
  const { waits, finish } = begin("save", registry, stepper, settings);
  if (backend.kind === "cpu") return finish();
  const isWhole = (await Promise.all([...waits, backend.catchUp()])).every((arrived) => arrived !== false);
  stepper.deliver();
  // If a step before the call could not be taken, the world is saved as that has left it.
  return isWhole ? finish() : save(registry, stepper, settings);
}
