import type { Model } from "../../model/model.ts";
import type { Passes, StepSettings } from "../../model/step-plan.ts";
import type { CpuBackend } from "../backend/cpu-backend.ts";
import type { StepEvents } from "../events/step-events.ts";
import type { GpuBackend } from "../gpu/gpu-backend.ts";
import type { AttributeStore } from "../stores/attribute-store.ts";
import type { WorldGuard } from "../stores/world-guard.ts";
import type { KernelDriver } from "./driver.ts";

/** A world's kernels. They come after its plugins in a step, and are in no snapshot. */
export interface Kernels {
  prepare(settings: StepSettings, dt: number): Passes | undefined;
  postEvents(events: StepEvents): void;
}

/** What kernels need of their world. */
export interface KernelHost extends WorldGuard {
  readonly model: Model;
  readonly backend: CpuBackend | GpuBackend;
  readonly attributes: AttributeStore;
  /** Their code is loaded for the first. */
  kernels: Kernels | undefined;
  /** A GPU world is given this by the code that makes it, so that a program with none never comes to the driver's code. */
  loadGpuKernels: (() => Promise<KernelDriver>) | undefined;
  /** Runs users' code inside a step, where it may read the world and not change it. If that throws, it returns nothing. */
  runLocked<T>(action: () => T): T | undefined;
}
