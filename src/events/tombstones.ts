import { ColliderField } from "../../model/collider-columns.ts";
import type { Body, Fixture } from "../api/bodies.ts";
import type { Joint } from "../api/joints.ts";
import type { WorldView } from "./world-view.ts";

/** What a collider is a piece of. */
export interface Piece {
  readonly fixture: Fixture;
  readonly childIndex: number;
}

/**
 * Reports name colliders by slot and bodies and joints by id, and a GPU's arrive late. So what is destroyed while
 * reports are on their way is remembered here, until those have been read.
 */
export class Tombstones {
  /** The tick of the last step whose reports may name a collider or a body's handle. */
  watchedAt = 0;
  /** Oldest first. `tick` is that of the first step without it. */
  private readonly pieces = new Map<number, (Piece & { readonly tick: number })[]>();
  /** By id. */
  private readonly bodies = new Map<number, { readonly handle: Body; readonly tick: number }>();
  private readonly joints = new Map<number, { readonly handle: Joint; readonly tick: number }>();
  /** The slots in `pieces`, in the order of removal. */
  private keptSlots: number[] = [];

  constructor(private readonly world: WorldView) {}

  get areNeeded(): boolean {
    return this.world.backend.oldestReportTick <= this.watchedAt;
  }

  /** To be called before a fixture's colliders are removed. */
  keepPieces(slot: number): void {
    if (!this.areNeeded) return;
    const { world, pieces } = this;
    const fixture = world.fixture(slot);
    world.fixtures.collidersOf(slot).forEach((collider, childIndex) => {
      if (!pieces.has(collider)) pieces.set(collider, []);
      pieces.get(collider)!.push({ fixture, childIndex, tick: world.model.tick });
      this.keptSlots.push(collider);
    });
  }

  keepBody(body: Body): void {
    if (this.areNeeded) this.bodies.set(body.id, { handle: body, tick: this.world.model.tick });
  }

  keepJoint(joint: Joint): void {
    if (this.areNeeded) this.joints.set(joint.id, { handle: joint, tick: this.world.model.tick });
  }

  /** What a collider's slot held in the step of this tick. */
  pieceAt(collider: number, tick: number): Piece {
    const { world } = this;
    const { colliders } = world.fixtures;
    return (
      this.pieces.get(collider)?.find((tombstone) => tombstone.tick > tick) ?? {
        fixture: world.fixture(colliders.get(collider, ColliderField.Fixture)),
        childIndex: colliders.get(collider, ColliderField.ChildIndex),
      }
    );
  }

  /** By collider: the fixtures that were there in the step before this tick, and have been removed. */
  fixturesGoneSince(tick: number): Map<number, Fixture> {
    const gone = new Map<number, Fixture>();
    for (const [collider, tombstones] of this.pieces) {
      const tombstone = tombstones.find((candidate) => candidate.tick >= tick);
      if (tombstone) gone.set(collider, tombstone.fixture);
    }
    return gone;
  }

  bodyOf(id: number): Body {
    return this.bodies.get(id)?.handle ?? this.world.body(this.world.bodies.ids.slotOf(id)!);
  }

  /** Nothing, if it lives, or was destroyed while no one listened. */
  jointOf(id: number): Joint | undefined {
    return this.joints.get(id)?.handle;
  }

  clear(): void {
    this.forgetBefore(Infinity);
  }

  /** Forgets what no report from `tick` on can name. */
  forgetBefore(tick: number): void {
    const { pieces, bodies, joints, keptSlots } = this;
    if (keptSlots.length + bodies.size + joints.size === 0) return;
    let count = 0;
    for (; count < keptSlots.length && pieces.get(keptSlots[count])![0].tick <= tick; count++) {
      const tombstones = pieces.get(keptSlots[count])!;
      tombstones.shift();
      if (tombstones.length === 0) pieces.delete(keptSlots[count]);
    }
    if (count > 0) this.keptSlots = keptSlots.slice(count);
    for (const tombstones of [bodies, joints]) {
      for (const [id, tombstone] of tombstones) {
        if (tombstone.tick > tick) break;
        tombstones.delete(id);
      }
    }
  }
}
