import type { WorldEdit } from "../../model/edit-world.ts";
import type { Passes, StepSettings } from "../../model/step-plan.ts";
import type { StepEvents } from "../events/step-events.ts";
import type { Vec2 } from "../input/vec2.ts";
import type { Digest } from "../snapshot/checksum.ts";
import type { Part } from "../snapshot/container.ts";

export interface CanvasFrame {
  readonly context: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;
  /** In pixels. */
  readonly width: number;
  readonly height: number;
  /** Pixels per unit, and the point at the middle. */
  readonly scale: number;
  readonly center: Vec2;
  /** Pixels down the canvas for each unit of y. It is negative if y is up. */
  readonly scaleY: number;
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

/** A plugin's part in one step. */
export interface PluginStep extends Passes {
  /** Whether its reports name colliders, so that destroyed ones must be remembered until those are read. */
  readonly namesColliders: boolean;
  /**
   * On the GPU: takes back what `prepare` changed on the host, for a step that was submitted and not taken. It is called
   * for the newest step first. What the program has written since stays.
   */
  readonly undo?: () => void;
}

/** A part of a world whose code only the programs that use it load. It is made for its world's back end. */
export interface Plugin {
  /** From `Plugins.nextId`. Its reports have it for their source. */
  readonly id: number;
  /** What kind it is. Its part of a snapshot has this tag. */
  readonly tag: string;
  /** Before each step. Nothing, if it takes no part. */
  prepare(settings: StepSettings, dt: number): PluginStep | undefined;
  /** After each step has been run or submitted. */
  finishStep(): void;
  /** Posts the events of a step's reports. */
  postEvents(events: StepEvents): void;
  editWorld(edit: WorldEdit): void;
  /** Copies what the host knows of it. `fetch` adds what a device knows, as `Backend.capture` does. */
  capture(keepsUserData: boolean): {
    readonly fetch: () => Promise<boolean> | boolean;
    readonly encode: () => Uint8Array;
  };
  /** On the CPU: returns what brings it back as it is now, with its handles, even once it is destroyed. */
  checkpoint(): () => void;
  /** Adds the state that its getters show. */
  addToDigest(digest: Digest): void;
  paintCanvas(frame: CanvasFrame): void;
  paintGpu(frame: GpuFrame): void;
  destroy(): void;
}

/** Checks the saved parts of one tag. Returns a function that gives their plugins, live ones where it can. */
export type PluginLoader = (parts: readonly Uint8Array[]) => () => Plugin[];

/** A world's plugins, and the saved parts whose code is not loaded yet. */
export class Plugins {
  /** In creation order. A change replaces the list, so a handler may make one while it is walked. */
  list: readonly Plugin[] = [];
  nextId = 1;
  unloadedParts: readonly Part[] = [];
  private readonly loaders = new Map<string, PluginLoader>();

  add(plugin: Plugin): void {
    this.list = [...this.list, plugin];
  }

  destroy(doomed = this.list): void {
    this.list = this.list.filter((plugin) => !doomed.includes(plugin));
    for (const plugin of doomed) plugin.destroy();
  }

  /** Says how the parts of a tag are loaded, and loads any that wait. */
  register(tag: string, loader: PluginLoader): void {
    this.loaders.set(tag, loader);
    if (!this.unloadedParts.some((part) => part.tag === tag)) return;
    this.list = [...this.list, ...loader(bytesOf(this.unloadedParts, tag))()].sort(byId);
    this.unloadedParts = this.unloadedParts.filter((part) => part.tag !== tag);
  }

  checkpoint(): () => void {
    const { list, nextId, unloadedParts } = this;
    const loads = list.map((plugin) => plugin.checkpoint());
    return () => {
      this.destroy(this.list.filter((plugin) => !list.includes(plugin)));
      Object.assign(this, { list, nextId, unloadedParts });
      for (const load of loads) load();
      for (const [tag, loader] of this.loaders) this.register(tag, loader);
    };
  }

  /** Checks a snapshot's parts, and returns what makes the plugins those. */
  prepareRestore(parts: readonly Part[]): () => void {
    const loads = Array.from(this.loaders, ([tag, loader]) => loader(bytesOf(parts, tag)));
    return () => {
      const loaded = loads.flatMap((load) => load());
      this.destroy(this.list.filter((plugin) => !loaded.includes(plugin)));
      this.list = loaded.sort(byId);
      this.unloadedParts = parts.filter(({ tag }) => !this.loaders.has(tag));
    };
  }
}

const byId = (a: Plugin, b: Plugin): number => a.id - b.id;
const bytesOf = (parts: readonly Part[], tag: string): Uint8Array[] =>
  parts.flatMap((part) => (part.tag === tag ? [part.bytes] : []));
