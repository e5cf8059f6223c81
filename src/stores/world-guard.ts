import { ScreeError } from "../input/error.ts";

/** Whether a world may be read, and changed. */
export class WorldGuard {
  isDestroyed = false;
  /** True while a hook, a kernel or a query's `accept` runs. */
  isLocked = false;

  assertAlive(action: string): void {
    if (this.isDestroyed) throw new ScreeError("destroyed", `${action}: the world is destroyed. Create a new one.`);
  }

  /** Throws unless the world may be changed. */
  assertOpen(action: string): void {
    this.assertAlive(action);
    if (!this.isLocked) return;
    throw new ScreeError(
      "locked",
      `${action}: the world is in the middle of a step or a query. Change it after the step or query, or in an event.`,
    );
  }
}
