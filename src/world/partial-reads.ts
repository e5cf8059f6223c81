import type { Body } from "../api/bodies.ts";
import type { PartialRead } from "../backend/backend.ts";
import { invalid } from "../input/checks.ts";
import type { Registry } from "./registry.ts";

/** Brings some bodies of a world up to date, once or in each frame. */
export class PartialReads {
  /** The live bodies of each call of `track`. */
  private readonly groups = new Set<{ bodies: Body[] }>();

  constructor(private readonly registry: Registry) {}

  /** What `advance` is to fetch, if anything. */
  get tracked(): PartialRead | undefined {
    if (this.groups.size === 0) return undefined;
    for (const group of this.groups) group.bodies = group.bodies.filter(({ destroyed }) => !destroyed);
    return this.readOf([...this.groups].flatMap(({ bodies }) => bodies));
  }

  async read(given: unknown): Promise<void> {
    const { backend } = this.registry;
    const read = this.readOf(this.liveBodiesOf("read", given));
    if (read) await backend.catchUp(read);
    backend.assertHealthy();
  }

  track(given: unknown): () => void {
    const group = { bodies: this.liveBodiesOf("track", given) };
    this.groups.add(group);
    return () => void this.groups.delete(group);
  }

  private readOf(bodies: readonly Body[]): PartialRead | undefined {
    const slots = [...new Set(bodies.map(({ index }) => index))];
    return slots.length > 0 ? { slots, onRead: (slot) => this.registry.bodies.noteMove(slot) } : undefined;
  }

  private liveBodiesOf(method: string, given: unknown): Body[] {
    const { registry } = this;
    registry.assertAlive(method);
    if (typeof given !== "object" || given === null || !(Symbol.iterator in given))
      throw invalid(`${method}: bodies`, given, "a list of bodies");
    const slots = Array.from(given as Iterable<unknown>, (body, i) => registry.slotOf(body, `${method}: bodies[${i}]`));
    return slots.filter((slot) => slot >= 0).map((slot) => registry.body(slot));
  }
}
