import { COUNTED } from "../../model/constants.ts";
import { isContactStage } from "../../model/kernel.ts";
import { ReportField } from "../../model/reports.ts";
import type { Passes, StepSettings } from "../../model/step-plan.ts";
import type { StepEvents } from "../events/step-events.ts";
import type { KernelDriver, KernelRecord } from "./driver.ts";
import type { KernelHost, Kernels } from "./host.ts";
import { KernelHandle } from "./kernel.ts";

/** A world's kernels. */
export class KernelStore implements Kernels {
  /** In the order of the calls that made them, which is that of their sources. */
  private live: KernelRecord[] = [];
  /** The counters of each kernel that can still be heard of, and the tick of the first step without it. */
  private readonly counted = new Map<KernelRecord, { readonly totals: number[]; endsAt: number }>();

  constructor(
    readonly world: KernelHost,
    readonly driver: KernelDriver,
  ) {}

  has(kernel: KernelRecord): boolean {
    return !this.world.isDestroyed && this.live.includes(kernel);
  }

  /** The driver has the kernel already. */
  add(kernel: KernelRecord): KernelHandle {
    const totals = kernel.counters.map(() => 0);
    this.live = [...this.live, kernel].sort((a, b) => a.source - b.source);
    if (totals.length > 0) this.counted.set(kernel, { totals, endsAt: Infinity });
    return new KernelHandle(this, kernel, totals);
  }

  destroy(kernel: KernelRecord): void {
    const counted = this.counted.get(kernel);
    if (counted) counted.endsAt = this.world.model.tick;
    this.live = this.live.filter((other) => other !== kernel);
    this.driver.remove(kernel);
    for (const column of kernel.attributes) this.world.attributes.countUser(column, -1);
  }

  prepare({ allowSleep }: StepSettings, dt: number): Passes | undefined {
    const { world, driver } = this;
    this.live.forEach((kernel, place) => (kernel.place = place));
    const kernels = this.live.filter(({ isEnabled }) => isEnabled);
    const stopWatching = world.attributes.watchLoads(this);
    if (!kernels.some((kernel) => driver.readsLoads(kernel))) stopWatching();
    if (kernels.length === 0) return undefined;
    // What sleeps on a sleeper that a kernel destroys is woken as after an edit.
    if (kernels.some(({ sleeping }) => sleeping)) world.model.noteEdit();
    const contactMask = kernels.reduce((all, { stage, mask }) => all | (isContactStage(stage) ? mask : 0), 0);
    return { ...driver.passesOf(kernels, dt, allowSleep), contactMask };
  }

  postEvents(events: StepEvents): void {
    const { rows, tick } = events;
    for (const [kernel, { totals, endsAt }] of this.counted) {
      if (tick >= endsAt) this.counted.delete(kernel);
      for (const row of events.rowsOf(COUNTED, kernel.source))
        totals[rows[row + ReportField.A]] += rows[row + ReportField.B] | 0;
    }
  }
}
