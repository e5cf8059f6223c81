import { ColliderField } from "../../cpu-reference/model/fields.ts";
import type { Joint } from "../joints/api.ts";
import type { Body, Fixture } from "../world/body-api.ts";
import type { Registry } from "../world/registry.ts";

/** What a collider is a piece of. */
export interface Piece {
  readonly fixture: Fixture;
  readonly childIndex: number;
}

/**
 * Reports name colliders by slot and bodies and joints by id, and a GPU's arrive late. So what is destroyed while
 * reports are on their way is remembered here, until those have been read.
 */
export class Graves {
  /** The tick of the last step whose reports may name a collider or a body's handle. */
  watchedAt = 0;
  /** Oldest first. `tick` is that of the first step without it. */
  private readonly pieces = new Map<number, (Piece & { readonly tick: number })[]>();
  /** By id. */
  private readonly bodies = new Map<number, { readonly handle: Body; readonly tick: number }>();
  private readonly joints = new Map<number, { readonly handle: Joint; readonly tick: number }>();
  /** The slots in `pieces`, in the order of burial. */
  private buried: number[] = [];

  constructor(private readonly registry: Registry) {}

  get areNeeded(): boolean {
    return this.registry.backend.oldestReportTick <= this.watchedAt;
  }

  /** To be called before a fixture's colliders are removed. */
  buryPieces(slot: number): void {
    if (!this.areNeeded) return;
    const { registry, pieces } = this;
    const fixture = registry.fixture(slot);
    registry.fixtures.collidersOf(slot).forEach((collider, childIndex) => {
      if (!pieces.has(collider)) pieces.set(collider, []);
      pieces.get(collider)!.push({ fixture, childIndex, tick: registry.model.tick });
      this.buried.push(collider);
    });
  }

  buryBody(body: Body): void {
    if (this.areNeeded) this.bodies.set(body.id, { handle: body, tick: this.registry.model.tick });
  }

  buryJoint(joint: Joint): void {
    if (this.areNeeded) this.joints.set(joint.id, { handle: joint, tick: this.registry.model.tick });
  }

  /** What a collider's slot held in the step of this tick. */
  pieceAt(collider: number, tick: number): Piece {
    const { registry } = this;
    const { colliders } = registry.fixtures;
    return (
      this.pieces.get(collider)?.find((grave) => grave.tick > tick) ?? {
        fixture: registry.fixture(colliders.get(collider, ColliderField.Fixture)),
        childIndex: colliders.get(collider, ColliderField.ChildIndex),
      }
    );
  }

  /** By collider: the fixtures that were there in the step before this tick, and have been removed. */
  fixturesGoneSince(tick: number): Map<number, Fixture> {
    const gone = new Map<number, Fixture>();
    for (const [collider, graves] of this.pieces) {
      const grave = graves.find((candidate) => candidate.tick >= tick);
      if (grave) gone.set(collider, grave.fixture);
    }
    return gone;
  }

  bodyOf(id: number): Body {
    return this.bodies.get(id)?.handle ?? this.registry.body(this.registry.bodies.ids.slotOf(id)!);
  }

  /** Nothing, if it was destroyed while no one listened. */
  jointOf(id: number): Joint | undefined {
    return this.joints.get(id)?.handle ?? this.registry.joints.live.get(id)?.handle;
  }

  clear(): void {
    this.forgetBefore(Infinity);
  }

  /** Forgets what no report from `tick` on can name. */
  forgetBefore(tick: number): void {
    const { pieces, bodies, joints, buried } = this;
    if (buried.length + bodies.size + joints.size === 0) return;
    let count = 0;
    for (; count < buried.length && pieces.get(buried[count])![0].tick <= tick; count++) {
      const graves = pieces.get(buried[count])!;
      graves.shift();
      if (graves.length === 0) pieces.delete(buried[count]);
    }
    if (count > 0) this.buried = buried.slice(count);
    for (const graves of [bodies, joints]) {
      for (const [id, grave] of graves) {
        if (grave.tick > tick) break;
        graves.delete(id);
      }
    }
  }
}
