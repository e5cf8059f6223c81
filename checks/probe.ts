// Reads what each stage left behind, in one form for both back ends.

import type { World } from "scree2d";
import { BoxField } from "../cpu-reference/broad-phase/bounds.ts";
import { ContactField, PairField } from "../cpu-reference/broad-phase/pair-list.ts";
import { GHOST } from "../model/constants.ts";
import type { Model } from "../model/model.ts";
import contactStructs from "../shaders/solver/prepare.wgsl?structs";
import { TILE } from "../shaders/constants.ts";
import type { CpuBackend } from "../src/backend/cpu-backend.ts";
import type { BufferName } from "../src/gpu/buffer-table.ts";
import { MAP_READ, Usage } from "../src/gpu/flags.ts";
import { GpuBackend } from "../src/gpu/gpu-backend.ts";
import { layoutOf, Words } from "../src/gpu/layout.ts";
import { STATUS } from "../src/gpu/read-back.ts";
import { BOUNDS, PAIR } from "../src/gpu/state-layouts.ts";
import { WorldHandle } from "../src/world/world.ts";
import { quietly } from "./quietly.ts";

const CONTACT_TILE = layoutOf(contactStructs, "ContactTile", ["entries", "planes", "anchors"]);
const LIST = layoutOf(contactStructs, "Status", ["plainCount", "contactEnd"]);
const CONTACTS = layoutOf(contactStructs, "Contacts", ["tiles"]);

export interface ContactProbe {
  readonly features: number[];
  readonly normal: number[];
  /** From B's centre of mass. A lone point is listed twice. */
  readonly anchors: number[];
  readonly separations: number[];
  /** The two normal impulses and the tangent one, as the step ended. */
  readonly impulses: number[];
}

export interface PairProbe {
  readonly colliderA: number;
  readonly colliderB: number;
  readonly color: number;
  readonly contact: ContactProbe | undefined;
}

export const keyOf = ({ colliderA, colliderB }: { colliderA: number; colliderB: number }): string =>
  `${colliderA}-${colliderB}`;

export function modelOf(world: World): Model {
  return WorldHandle.registryOf(world, "world").model;
}

export function gpuBackendOf(world: World): GpuBackend {
  const { backend } = WorldHandle.registryOf(world, "world");
  if (backend instanceof GpuBackend) return backend;
  throw new Error("The world is not on the GPU");
}

export function broadPhaseOf(world: World): CpuBackend["engine"]["broadPhase"] {
  return (WorldHandle.registryOf(world, "world").backend as CpuBackend).engine.broadPhase;
}

/** All of a buffer on a world's device. */
export async function readBuffer(world: World, source: GPUBuffer): Promise<Words> {
  const { device } = world.gpu!;
  const staging = device.createBuffer({ size: source.size, usage: Usage.MapRead | Usage.CopyTarget });
  const encoder = device.createCommandEncoder();
  encoder.copyBufferToBuffer(source, 0, staging, 0, source.size);
  device.queue.submit([encoder.finish()]);
  await quietly(staging.mapAsync(MAP_READ));
  const words = new Words(staging.getMappedRange().slice(0));
  staging.destroy();
  return words;
}

export function readWorldBuffer(world: World, name: BufferName): Promise<Words> {
  const { tables, channel } = gpuBackendOf(world);
  tables.flush();
  return readBuffer(world, channel.buffers.get(name));
}

const run = (values: ArrayLike<number>, start: number, count: number): number[] =>
  Array.from({ length: count }, (_, i) => values[start + i]);

/** The fat AABB of each collider in the last step, as rows of `BoxField`. */
export async function probeBoxes(world: World): Promise<Float64Array> {
  const length = modelOf(world).colliders.slotCount * BoxField.Stride;
  if (world.backend === "cpu") return broadPhaseOf(world).bounds.boxes.slice(0, length);
  const { f32 } = await readWorldBuffer(world, "bounds");
  return Float64Array.from({ length }, (_, i) => f32[Math.floor(i / 4) * BOUNDS.words + BOUNDS.box + (i % 4)]);
}

/** The pairs of the last step. The caller has synced, and the buffers have not grown since the step. */
export async function probePairs(world: World): Promise<PairProbe[]> {
  if (world.backend === "cpu") {
    const { pairs, contacts, count } = broadPhaseOf(world).list;
    return Array.from({ length: count }, (_, index) => {
      const pair = index * PairField.Stride;
      const at = index * ContactField.Stride;
      const color = pairs[pair + PairField.Color];
      const contact = {
        features: run(pairs, pair + PairField.Feature1, 2),
        normal: run(contacts, at + ContactField.NormalX, 2),
        anchors: run(contacts, at + ContactField.Anchor1X, 4),
        separations: run(contacts, at + ContactField.Separation1, 2),
        impulses: run(contacts, at + ContactField.NormalImpulse1, 3),
      };
      const [colliderA, colliderB] = run(pairs, pair + PairField.ColliderA, 2);
      return { colliderA, colliderB, color, contact: color >= GHOST ? undefined : contact };
    });
  }

  const names = ["status", "pairs", "contacts"] as const;
  const [{ u32: status }, { u32: pairs, f32 }, contacts] = await Promise.all(
    names.map((name) => readWorldBuffer(world, name)),
  );
  /** For each pair that has an entry, where the four words of each member are counted from. */
  const entries = new Map<number, number>();
  for (let item = 0; item < status[STATUS.manifoldCount]; item++) {
    const fromEnd = item - status[LIST.plainCount];
    const place = fromEnd < 0 ? item : status[LIST.contactEnd] - 1 - fromEnd;
    const at = CONTACTS.tiles + Math.floor(place / TILE) * CONTACT_TILE.words + 4 * (place % TILE);
    entries.set(contacts.u32[at + CONTACT_TILE.entries] * PAIR.words, at);
  }
  const starts = Array.from({ length: status[STATUS.pairCount] }, (_, index) => index * PAIR.words);
  const isInUse = (pair: number): boolean => (pairs[pair + PAIR.bodyA] | 0) !== -1;
  return starts.filter(isInUse).map((pair) => {
    const at = entries.get(pair) ?? NaN;
    const color = pairs[pair + PAIR.color];
    const features = pairs[pair + PAIR.features];
    const contact = {
      features: [features & 0xffff, features >>> 16],
      normal: run(contacts.f32, at + CONTACT_TILE.planes, 2),
      anchors: run(contacts.f32, at + CONTACT_TILE.anchors, 4),
      separations: run(contacts.f32, at + CONTACT_TILE.planes + 2, 2),
      impulses: run(f32, pair + PAIR.impulses, 3),
    };
    const colliders = { colliderA: pairs[pair + PAIR.colliderA], colliderB: pairs[pair + PAIR.colliderB] };
    return { ...colliders, color, contact: color >= GHOST ? undefined : contact };
  });
}
