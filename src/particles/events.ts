import { PARTICLE_LEFT, PARTICLE_TOUCHED } from "../../model/particles/constants.ts";
import { ReportField } from "../../model/reports.ts";
import { type StepEvents, wholeId } from "../events/step-events.ts";
import { callback, oneOf } from "../input/checks.ts";
import type { Registry } from "../world/registry.ts";
import type { Particle, ParticleEvents } from "./api.ts";
import type { ParticleStore } from "./store.ts";

type Name = keyof ParticleEvents;

const eventName = oneOf("contact", "destroy");

/** What a system's events need of it. */
interface EventOwner {
  readonly id: number;
  readonly registry: Registry;
  readonly store: ParticleStore;
  particle(slot: number): Particle;
  destroyAll(slots: readonly number[], step: number): void;
}

/** A system's handlers. Their calls take their turn in the world's queue. */
export class ParticleHandlers {
  /** The tick of the last step that reports contacts. */
  watchedAt = 0;
  private readonly entries = { contact: new Set<object>(), destroy: new Set<object>() };
  /** By id: the particles destroyed while reports of them may be on their way, and the first tick without them. */
  readonly tombstones = new Map<number, { readonly particle: Particle; readonly tick: number }>();

  constructor(private readonly owner: EventOwner) {}

  on<Key extends Name>(name: Key, handle: (event: ParticleEvents[Key]) => void): () => void {
    const entries = this.entries[eventName(name, "on: name")];
    const entry = { handle };
    callback(handle, "on: handler");
    entries.add(entry);
    return () => void entries.delete(entry);
  }

  has(name: Name): boolean {
    return this.entries[name].size > 0;
  }

  /** Whether a particle that is destroyed needs a handle for its events. */
  get needHandles(): boolean {
    return this.has("destroy") || this.owner.registry.backend.oldestReportTick <= this.watchedAt;
  }

  noteDestroyed(particle: Particle, step: number): void {
    const { model, backend } = this.owner.registry;
    if (backend.oldestReportTick <= this.watchedAt) this.tombstones.set(particle.id, { particle, tick: model.tick });
    this.post("destroy", { step, particle });
  }

  /** Posts the contacts in the order of the particles' ids, and then has those that left destroyed. */
  postEvents(events: StepEvents): void {
    const { owner, tombstones } = this;
    const { ids } = owner.store;
    const { rows, step } = events;
    const reportsOf = (kind: number) =>
      events
        .rowsOf(kind, owner.id)
        .map((row) => ({ id: wholeId(rows[row + ReportField.A], ids.nextId), collider: rows[row + ReportField.B] }))
        .sort((a, b) => a.id - b.id || a.collider - b.collider);
    for (const { id, collider } of reportsOf(PARTICLE_TOUCHED)) {
      const particle = tombstones.get(id)?.particle ?? owner.particle(ids.slotOf(id)!);
      const { fixture } = owner.registry.tombstones.pieceAt(collider, events.tick);
      this.post("contact", { step, particle, fixture, body: fixture.body });
    }
    owner.destroyAll(
      reportsOf(PARTICLE_LEFT).flatMap(({ id }) => ids.slotOf(id) ?? []),
      step,
    );
    for (const [id, { tick }] of tombstones) {
      if (tick > events.tick + 1) break;
      tombstones.delete(id);
    }
  }

  private post<Key extends Name>(name: Key, event: ParticleEvents[Key]): void {
    const { handlers } = this.owner.registry;
    const entries = this.entries[name] as Set<{ handle(event: ParticleEvents[Key]): void }>;
    Object.freeze(event);
    for (const entry of entries) handlers.defer(() => entries.has(entry) && handlers.guard(() => entry.handle(event)));
  }
}
