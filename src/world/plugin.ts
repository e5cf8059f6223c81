import type { TableFormat } from "../../model/columns.ts";
import type { WorldEdit } from "../../model/edit-world.ts";
import type { Passes, StepSettings } from "../../model/step-plan.ts";
import type { StepEvents } from "../events/step-events.ts";
import type { Vec2 } from "../input/vec2.ts";
import type { Digest } from "../snapshot/checksum.ts";
import { assertSound, emptyFrame, pack, type Part, reading } from "../snapshot/container.ts";
import type { Frame, Item, Saving } from "../snapshot/item.ts";
import { ATTRIBUTE_TAG } from "../state/attributes.ts";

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
  /** Its state, and the tables of the part that holds that. Loading it brings a destroyed plugin back. */
  readonly state: Item;
  readonly tables: Readonly<Record<string, TableFormat>>;
  /** Before each step. Nothing, if it takes no part. */
  prepare(settings: StepSettings, dt: number): PluginStep | undefined;
  /** After each step has been run or submitted. */
  finishStep(): void;
  /** Posts the events of a step's reports. */
  postEvents(events: StepEvents): void;
  editWorld(edit: WorldEdit): void;
  paintCanvas(frame: CanvasFrame): void;
  paintGpu(frame: GpuFrame): void;
  destroy(): void;
}

/** A plugin, and a value of its state. */
export type PluginState = readonly [Plugin, unknown];

/** Decodes a part, for the live plugin that it is of or else for a new one. It changes nothing. */
export type PluginLoader = (part: Uint8Array) => PluginState;

interface Saved {
  readonly states: readonly PluginState[];
  readonly unloadedParts: readonly Part[];
}

/** A world's plugins, and the saved parts whose code is not loaded yet. */
export class Plugins implements Item<Frame, Saved> {
  /** In creation order. A change replaces the list, so a handler may make one while it is walked. */
  list: readonly Plugin[] = [];
  nextId = 1;
  unloadedParts: readonly Part[] = [];
  private readonly loaders = new Map<string, PluginLoader>();

  add(plugin: Plugin): void {
    this.list = [...this.list, plugin].sort((a, b) => a.id - b.id);
  }

  destroy(doomed = this.list): void {
    this.list = this.list.filter((plugin) => !doomed.includes(plugin));
    for (const plugin of doomed) plugin.destroy();
  }

  /** Says how the parts of a tag are loaded, and loads any that wait. */
  register(tag: string, loader: PluginLoader): void {
    this.loaders.set(tag, loader);
    const waiting = this.decodeParts({ states: [], unloadedParts: this.unloadedParts });
    this.check(waiting, "restore");
    this.addAll(waiting, false);
  }

  capture(isCheckpoint: boolean): Saved {
    return {
      states: this.list.map((plugin) => [plugin, plugin.state.capture(isCheckpoint)]),
      unloadedParts: this.unloadedParts,
    };
  }

  encode({ states, unloadedParts }: Saved, { parts }: Frame, saving: Saving): void {
    saving.finishers.push(() => parts.push(...unloadedParts));
    for (const [{ tag, state, tables }, value] of states) {
      const file = emptyFrame(tables);
      state.encode(value, file, saving);
      saving.finishers.push(() => parts.push({ tag, bytes: pack(file.header, tables, file) }));
    }
  }

  decode({ parts }: Frame): Saved {
    return this.decodeParts({ states: [], unloadedParts: parts.filter(({ tag }) => tag !== ATTRIBUTE_TAG) });
  }

  /** A checkpoint may have parts whose code has been loaded since. */
  check(saved: Saved, action: string): void {
    for (const [{ state }, value] of this.decodeParts(saved).states) state.check?.(value, action);
  }

  load(given: Saved, isRewind: boolean): void {
    const saved = this.decodeParts(given);
    this.destroy(this.list.filter((plugin) => !saved.states.some(([kept]) => kept === plugin)));
    this.list = [];
    this.addAll(saved, isRewind && saved.states.length === given.states.length);
  }

  digest(digest: Digest): void {
    for (const { state } of this.list) state.digest?.(digest);
  }

  clear(): void {
    this.destroy();
    this.unloadedParts = [];
  }

  private decodeParts(saved: Saved): Saved {
    const decoded = saved.unloadedParts.flatMap(({ tag, bytes }) =>
      this.loaders.has(tag) ? [reading(() => this.loaders.get(tag)!(bytes))] : [],
    );
    const states = [...saved.states, ...decoded];
    assertSound(new Set(states.map(([{ id }]) => id)).size === states.length);
    return { states, unloadedParts: saved.unloadedParts.filter(({ tag }) => !this.loaders.has(tag)) };
  }

  private addAll({ states, unloadedParts }: Saved, isRewind: boolean): void {
    this.unloadedParts = unloadedParts;
    for (const [plugin, value] of states) {
      this.add(plugin);
      plugin.state.load(value, isRewind);
    }
  }
}
