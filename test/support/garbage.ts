import { setImmediate as turn } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc");

/**
 * A bind group cannot be destroyed, only collected. lavapipe maps memory for each, and crashes at the
 * system's limit of about 65,000 mappings, long before JavaScript's heap feels any need to collect.
 */
export async function collectGarbage() {
  collect();
  // Native objects are freed in a later turn.
  await turn();
}
