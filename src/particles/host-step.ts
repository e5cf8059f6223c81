import { layerCountFor } from "../../cpu-reference/particles/lattice.ts";
import { MARK_REACTIVE, MARK_SIDE, REACTIVE, SOLID } from "../../model/particles/constants.ts";
import { ParticleField, ParticleInfo, type StepInput, type TieRequest } from "../../model/particles/fluid.ts";
import type { Population } from "./population.ts";
import type { ParticleStore } from "./store.ts";

/** A side is a group's id modulo this, plus one, so that a mark fits a word. */
const SIDE_COUNT = 2 ** 30;

/**
 * The host's part in one step of a system. Making it changes nothing: it gathers the forces, reactive particles and joins
 * that wait for a step. `commit` uses those up and moves the time on, and `undo` takes that back.
 */
export class HostStep {
  readonly input: StepInput;
  private readonly store: ParticleStore;
  /** The slots that have a force, are reactive, or have been joined; and what those had. */
  private readonly forced: readonly number[];
  private readonly reactive: readonly number[];
  private readonly joined: readonly number[];
  private readonly forces: Float64Array;
  private readonly joinedFrom: readonly number[];
  private readonly former: Pick<ParticleStore, "time" | "steppedId" | "steppedTime">;
  /** Ids ascend, so a slot with a higher one has another particle by now. */
  private readonly newestId: number;
  /** The store's clock from this step until the next. It is 0 while there is nothing to undo. */
  private clock = 0;

  /** `dt` is 0 if the particles stand still. */
  constructor(
    private readonly population: Population,
    private readonly dt: number,
    private readonly clearsForces: boolean,
  ) {
    const store = (this.store = population.store);
    this.forced = dt > 0 || clearsForces ? store.findForced() : [];
    this.reactive = dt > 0 ? store.findReactive() : [];
    this.joined = dt > 0 ? store.findJoined() : [];
    this.forces = new Float64Array(2 * this.forced.length);
    for (let i = 0; i < this.forces.length; i++)
      this.forces[i] = store.getInfo(this.forced[i >> 1], ParticleInfo.ForceX + (i & 1));
    this.joinedFrom = this.joined.map((slot) => store.getInfo(slot, ParticleInfo.JoinedFrom));
    this.former = { time: store.time, steppedId: store.steppedId, steppedTime: store.steppedTime };
    this.newestId = store.ids.nextId - 1;
    const gain = dt / population.particleMass;
    this.input = {
      pushes: { slots: this.forced, gains: this.forces.map((force) => gain * force) },
      ties: this.reactive.length + this.joined.length > 0 ? this.tieRequest() : undefined,
    };
  }

  /** Whether it has forces to apply or to clear. */
  get hasForces(): boolean {
    return this.forced.length > 0;
  }

  commit(): void {
    const { store, dt } = this;
    this.clock = ++store.clock;
    store.time += store.steppedTime = dt;
    if (this.clearsForces) store.spendForces(this.forced);
    if (dt === 0) return;
    store.hasAged = true;
    store.steppedId = this.newestId;
    store.fluid.hasLateTies ||= this.input.ties !== undefined;
    for (const slot of this.reactive)
      store.set(slot, ParticleField.Flags, store.get(slot, ParticleField.Flags) & ~REACTIVE);
    for (const slot of this.joined) store.setJoinedFrom(slot, 0);
    this.population.groups.refresh();
  }

  /** Later steps have been undone. What the program has written since stays, as if this step had been refused at once. */
  undo(): void {
    const { store, clock, forces } = this;
    this.clock = 0;
    if (store.loadedAt >= clock) return;
    const remains = (slot: number): boolean => {
      const id = store.get(slot, ParticleField.Id);
      return id > 0 && id <= this.newestId;
    };
    Object.assign(store, this.former);
    store.hastenDeathsSetSince(clock, this.dt);
    if (this.clearsForces && store.forcesClearedAt < clock)
      this.forced.forEach((slot, i) => remains(slot) && store.applyForce(slot, forces[2 * i], forces[2 * i + 1]));
    for (const slot of this.reactive) {
      if (remains(slot) && !store.hasBehaviorsSetSince(slot, clock))
        store.set(slot, ParticleField.Flags, store.get(slot, ParticleField.Flags) | REACTIVE);
    }
    this.joined.forEach((slot, i) => remains(slot) && store.setJoinedFrom(slot, this.joinedFrom[i]));
  }

  private tieRequest(): TieRequest {
    const { store, joined } = this;
    const marks = new Uint32Array(store.fluid.particles.slotCount);
    joined.forEach((slot, i) => (marks[slot] = MARK_SIDE * (1 + (this.joinedFrom[i] % SIDE_COUNT))));
    for (const slot of this.reactive) marks[slot] |= MARK_REACTIVE;
    const solid = joined.filter((slot) => store.get(slot, ParticleField.Flags) & SOLID);
    return { marks, solid, layerCount: layerCountFor(solid.length) };
  }
}
