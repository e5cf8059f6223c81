import { PARTICLE_LEFT, PARTICLE_TOUCHED } from "../../cpu-reference/constants.ts";
import { ReportField } from "../../cpu-reference/events/reports.ts";
import { type Sheet, wholeId } from "../events/sheet.ts";
import { callback, oneOf } from "../input/checks.ts";
import type { Particle, ParticleEvents } from "./api.ts";
import type { Population } from "./population.ts";

type Name = keyof ParticleEvents;

const eventName = oneOf("contact", "destroy");

/** A system's handlers. Their calls take their turn in the world's queue. */
export class ParticleHandlers {
  /** The tick of the last step that reports contacts. */
  watchedAt = 0;
  private readonly entries = { contact: new Set<object>(), destroy: new Set<object>() };
  /** By id: the particles destroyed while reports of them may be on their way, and the first tick without them. */
  readonly graves = new Map<number, { readonly particle: Particle; readonly tick: number }>();

  constructor(private readonly owner: Population) {}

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
    if (backend.oldestReportTick <= this.watchedAt) this.graves.set(particle.id, { particle, tick: model.tick });
    this.post("destroy", { step, particle });
  }

  /** Posts the contacts in the order of the particles' ids, and then has those that left destroyed. */
  hear(sheet: Sheet): void {
    const { owner, graves } = this;
    const { ids } = owner.store;
    const { rows, step } = sheet;
    const reportsOf = (kind: number) =>
      sheet
        .rowsOf(kind)
        .filter((row) => rows[row + ReportField.Feature1] + 0x10000 * rows[row + ReportField.Feature2] === owner.id)
        .map((row) => ({ id: wholeId(rows[row + ReportField.A], ids.nextId), collider: rows[row + ReportField.B] }))
        .sort((a, b) => a.id - b.id);
    for (const { id, collider } of reportsOf(PARTICLE_TOUCHED)) {
      const particle = graves.get(id)?.particle ?? owner.particle(ids.slotOf(id)!);
      const { fixture } = owner.registry.graves.pieceAt(collider, sheet.tick);
      this.post("contact", { step, particle, fixture, body: fixture.body });
    }
    owner.destroyAll(
      reportsOf(PARTICLE_LEFT).flatMap(({ id }) => ids.slotOf(id) ?? []),
      step,
    );
    for (const [id, { tick }] of graves) {
      if (tick > sheet.tick + 1) break;
      graves.delete(id);
    }
  }

  private post<Key extends Name>(name: Key, event: ParticleEvents[Key]): void {
    const { handlers } = this.owner.registry;
    const entries = this.entries[name] as Set<{ handle(event: ParticleEvents[Key]): void }>;
    Object.freeze(event);
    for (const entry of entries) handlers.defer(() => entries.has(entry) && handlers.guard(() => entry.handle(event)));
  }
}
