import type { Body } from "../api/bodies.ts";
import type { Composite, Member } from "../api/composites.ts";
import type { Joint } from "../api/joints.ts";

export type CompositeMaker = (label: string, userData: unknown) => Composite;

/** One composite of a nest. Each member is a place in the list of the bodies, the joints and the composites in turn. */
interface Group {
  readonly label: string;
  readonly userData: unknown;
  readonly places: readonly number[];
}

const copyOf = (made: Map<number, Composite[]>) => new Map(Array.from(made, ([copy, nest]) => [copy, [...nest]]));

/** How a composite holds its members, and the composites that hold each copy's alike. Those are made on first access. */
export class Nesting {
  private readonly groups: readonly Group[];
  /** By copy, outermost first. */
  private made = new Map<number, Composite[]>();

  constructor(
    composite: Composite,
    private readonly makeComposite: CompositeMaker,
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
    if (!this.made.has(copy)) {
      this.made.set(copy, []);
      this.mend(copy);
    }
    return this.made.get(copy)![0];
  }

  /** Gives a copy's composites their members, in order. What the program has added to them comes after. */
  mend(copy: number): void {
    const nest = this.made.get(copy);
    if (!nest) return;
    this.groups.forEach(({ label, userData }, i) => {
      if (nest.at(i)?.destroyed !== false) nest[i] = this.makeComposite(label, userData);
    });
    const { bodies, joints } = this.partsOf(copy);
    const all = [...bodies, ...joints, ...nest];
    this.groups.forEach(({ places }, i) => {
      const { members } = nest[i];
      for (const member of members) nest[i].remove(member);
      for (const member of [...places.map((place) => all[place]), ...members])
        if (!member.destroyed) nest[i].add(member);
    });
  }

  checkpoint(): () => void {
    const made = copyOf(this.made);
    return () => (this.made = copyOf(made));
  }

  destroy(): void {
    for (const [composite] of this.made.values()) composite.destroy();
  }
}
