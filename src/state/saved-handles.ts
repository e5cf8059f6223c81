// Composites, copies and characters are no rows of the model. Their state names their members by id, so it holds after a
// restore, which gives what comes back new handles. It is plain data, so a world keeps it even if their code is not loaded.

import type { Check } from "../input/checks.ts";
import type { Frame, Item, Read } from "../snapshot/item.ts";
import { entries } from "../snapshot/snapshot-data.ts";

/** A table is searched for vacant entries after it has been given about as many as it has, or this many. */
const LEAST_PRUNED = 64;

/** It does not change. `own` is what only a checkpoint keeps of it. */
export interface HandleState {
  readonly own?: unknown;
}

/** A handle's side of its entry. */
export interface Keeper<State, Handle = unknown> {
  id: number;
  readonly handle: Handle;
  save(): State;
  /** With no state, a rewind has undone it. */
  load(state: State | undefined): void;
  /** The world has let go of it, since it has no members. It is still alive, and is kept again once it is used. */
  letGo(): void;
}

type Saved<State, Handle> = Map<number, readonly [State, Keeper<State, Handle>?]>;

/** The handles of one kind, by id. */
export class SavedHandles<State extends HandleState, Handle = unknown> implements Item<Frame, Saved<State, Handle>> {
  nextId = 1;
  readonly keepers = new Map<number, Keeper<State, Handle>>();
  /** The states that no keeper has: a handle that was destroyed before a restore may `claim` its own. */
  readonly states = new Map<number, State>();

  constructor(
    private readonly name: string,
    private readonly checkState: Check<State>,
    private readonly isVacant: (state: State) => boolean,
  ) {}

  has(id: number): boolean {
    return this.keepers.has(id) || this.states.has(id);
  }

  /** For a new handle. A program need not destroy what has lost all its members, so now and then those are let go of. */
  takeId(): number {
    const size = Math.max(this.keepers.size + this.states.size, LEAST_PRUNED);
    if (this.nextId % 2 ** (31 - Math.clz32(size)) === 0) this.clear();
    return this.nextId++;
  }

  /** Adds a new keeper, or one that was let go of. After a rewind its id may be another's, and then it takes a new one. */
  keep(keeper: Keeper<State, Handle>): void {
    if (this.keepers.get(keeper.id) === keeper || this.claim(keeper)) return;
    if (this.has(keeper.id) || keeper.id >= this.nextId) keeper.id = this.takeId();
    this.keepers.set(keeper.id, keeper);
  }

  remove(keeper: Keeper<State, Handle>): void {
    if (this.keepers.get(keeper.id) === keeper) this.keepers.delete(keeper.id);
  }

  /** Gives a keeper the state that a restore has brought back for it, if there is one. */
  claim(keeper: Keeper<State, Handle>): boolean {
    const state = this.states.get(keeper.id);
    if (!state) return false;
    this.states.delete(keeper.id);
    this.keepers.set(keeper.id, keeper);
    keeper.load(state);
    return true;
  }

  capture(): Saved<State, Handle> {
    const saved: Saved<State, Handle> = new Map();
    for (const [id, state] of this.states) saved.set(id, [state]);
    for (const [id, keeper] of this.keepers) saved.set(id, [keeper.save(), keeper]);
    return saved;
  }

  encode(saved: Saved<State, Handle>, { header }: Frame): void {
    const all = Array.from(saved, ([id, [state]]) => [id, { ...state, own: undefined }] as const);
    header[this.name] = all.sort(([a], [b]) => a - b);
  }

  /** What the file lacks lives on, with the members that it still has. */
  decode(_: Frame, read: Read): Saved<State, Handle> {
    const saved = this.capture();
    for (const [id, state] of read(this.name, (value = [], name) => entries(this.checkState)(value, name)))
      saved.set(id, [{ ...state, own: saved.get(id)?.[0].own }, saved.get(id)?.[1]]);
    return saved;
  }

  load(saved: Saved<State, Handle>): void {
    for (const [id, keeper] of this.keepers) if (saved.get(id)?.[1] !== keeper) keeper.load(undefined);
    this.keepers.clear();
    this.states.clear();
    for (const [id, [state, keeper]] of saved)
      if (keeper) this.keepers.set(id, keeper);
      else this.states.set(id, state);
    for (const [state, keeper] of saved.values()) keeper?.load(state);
  }

  clear(): void {
    for (const [id, [state, keeper]] of this.capture()) {
      if (!this.isVacant(state)) continue;
      this.keepers.delete(id);
      this.states.delete(id);
      keeper?.letGo();
    }
  }
}
