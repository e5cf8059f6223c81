import type { WorldEdit } from "../../cpu-reference/model/edit-world.ts";
import type { StepSettings } from "../../cpu-reference/step-plan.ts";
import type { Sheet } from "../events/sheet.ts";
import type { Vec2 } from "../vec2.ts";

export interface CanvasFrame {
  readonly context: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;
  /** In pixels. */
  readonly width: number;
  readonly height: number;
  /** Pixels per unit, and the point at the middle. */
  readonly scale: number;
  readonly center: Vec2;
  /** How much of the last step to take back. */
  readonly rewind: number;
  readonly isLiquid: boolean;
}

export interface GpuFrame {
  readonly encoder: GPUCommandEncoder;
  /** The canvas's, and a pass that draws on it. */
  readonly texture: GPUTexture;
  readonly beginPass: () => GPURenderPassEncoder;
  /** Holds WGSL's `View`. */
  readonly view: GPUBuffer;
  readonly isLiquid: boolean;
}

/** A part of a world whose code only the programs that use it load: a particle system. */
export interface Addon {
  /** Before each step. Returns the reports that it wants. */
  prepare(settings: StepSettings, dt: number): number;
  /** After each step has been run or submitted. */
  finishStep(): void;
  /** Posts the events of a step's reports. */
  hear(sheet: Sheet): void;
  editWorld(edit: WorldEdit): void;
  /** Copies what the host knows of it. `fetch` adds what a device knows, as `Backend.capture` does. */
  capture(keepsUserData: boolean): {
    readonly fetch: () => Promise<boolean> | boolean;
    readonly encode: () => Uint8Array;
  };
  paintCanvas(frame: CanvasFrame): void;
  paintGpu(frame: GpuFrame): void;
  destroy(): void;
}
