import type { Body } from "../api/bodies.ts";
import type { Composite, Member } from "../api/composites.ts";
import type { Joint } from "../api/joints.ts";

/** Makes and finds the composites of one world. */
export interface Composites {
  create(label: string, userData: unknown): Composite;
  idOf(composite: Composite): number;
  /** The composite with an id, which may be a `known` one that the world has let go of. */
  find(id: number, known: readonly Composite[]): Composite | undefined;
}

/** One composite of a nest. Each member is a place in the list of the bodies, the joints and the composites in turn. */
interface Group {
  readonly label: string;
  readonly userData: unknown;
  readonly places: readonly number[];
}

/** How a composite holds its members, and the composites that hold each copy's alike. Those are made on first access. */
export class Nesting {
  private readonly groups: readonly Group[];
  /** By copy, outermost first. */
  private made = new Map<number, (Composite | undefined)[]>();

  constructor(
    composite: Composite,
    private readonly composites: Composites,
    private readonly partsOf: (copy: number) => { bodies: readonly Body[]; joints: readonly Joint[] },
  ) {
    const nest = new Set([composite]);
    for (const { members } of nest) for (const member of members) if ("members" in member) nest.add(member);
    const all = [...composite.bodies, ...composite.joints, ...nest];
    const places = new Map<Member, number>(all.map((member, i) => [member, i]));
    this.groups = Array.from(nest, ({ label, userData, members }) => ({
      label,
      userData,
      places: members.map((member) => places.get(member)!),
    }));
    this.made.set(0, [...nest]);
  }

  compositeOf(copy: number): Composite {
    if (!this.made.get(copy)?.[0]) {
      this.made.set(copy, []);
      this.mend(copy);
    }
    return this.made.get(copy)![0]!;
  }

  /** Gives a copy's composites their members, in order. What the program has added to them comes after. */
  mend(copy: number): void {
    const former = this.made.get(copy);
    if (!former) return;
    const nest = this.groups.map(({ label, userData }, i) =>
      former[i]?.destroyed === false ? former[i] : this.composites.create(label, userData),
    );
    this.made.set(copy, nest);
    const { bodies, joints } = this.partsOf(copy);
    const all = [...bodies, ...joints, ...nest];
    this.groups.forEach(({ places }, i) => {
      const { members } = nest[i];
      for (const member of members) nest[i].remove(member);
      for (const member of [...places.map((place) => all[place]), ...members])
        if (!member.destroyed) nest[i].add(member);
    });
  }

  /** By copy: the ids of its composites. */
  save(): [number, number[]][] {
    return Array.from(this.made, ([copy, nest]) => [copy, nest.map((one) => (one ? this.composites.idOf(one) : 0))]);
  }

  load(saved: readonly [number, number[]][]): void {
    const knownOf = (copy: number): Composite[] => (this.made.get(copy) ?? []).filter((one) => one !== undefined);
    this.made = new Map(saved.map(([copy, ids]) => [copy, ids.map((id) => this.composites.find(id, knownOf(copy)))]));
  }

  destroy(): void {
    for (const [composite] of this.made.values()) composite?.destroy();
  }
}
