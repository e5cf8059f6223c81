/** State outside the world's stores that a rewind brings back: a composite's, a batch's, a character's. */
export interface Keepsake<State = unknown> {
  /** Nothing, once its owner is destroyed. The state must not change later. */
  save(): State | undefined;
  /** With nothing, its owner did not exist, or was destroyed. */
  load(state: State | undefined): void;
}

/** A world's keepsakes. Their owners hold them, so one that a program has let go of takes no memory. */
export class Keepsakes {
  private references: WeakRef<Keepsake>[] = [];
  private readonly referenceOf = new WeakMap<Keepsake, WeakRef<Keepsake>>();
  private pruneAt = 64;

  add(keepsake: Keepsake): void {
    if (this.references.length >= this.pruneAt) {
      this.references = this.references.filter((reference) => reference.deref());
      this.pruneAt = 2 * this.references.length + 64;
    }
    if (!this.referenceOf.has(keepsake)) this.referenceOf.set(keepsake, new WeakRef(keepsake));
    this.references.push(this.referenceOf.get(keepsake)!);
  }

  checkpoint(): () => void {
    const states = new Map<Keepsake, unknown>();
    this.references = this.references.filter((reference) => {
      const state = reference.deref()?.save();
      return state !== undefined && states.set(reference.deref()!, state);
    });
    return () => {
      for (const reference of this.references.splice(0)) {
        const keepsake = reference.deref();
        if (keepsake && !states.has(keepsake)) keepsake.load(undefined);
      }
      for (const [keepsake, state] of states) {
        this.add(keepsake);
        keepsake.load(state);
      }
    };
  }
}
