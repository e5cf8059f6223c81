/** What a handle shares with its store, so that it needs no method of its own to be destroyed or brought back. */
export interface Cell<Remains> {
  readonly slot: number;
  /** Its last values, while it is destroyed. */
  remains: Remains | undefined;
}

export interface HandleKind<Handle, Remains> {
  create(cell: Cell<Remains>): Handle;
  cellOf(handle: Handle): Cell<Remains>;
  /** The values of a live handle. */
  remainsOf(handle: Handle, slot: number): Remains;
}

/** The handles to a table's slots. Each is created on first access. */
export class Handles<Handle, Remains> {
  /** By slot. */
  readonly live: (Handle | undefined)[] = [];

  constructor(readonly kind: HandleKind<Handle, Remains>) {}

  get(slot: number): Handle {
    return (this.live[slot] ??= this.kind.create({ slot, remains: undefined }));
  }

  /** Nothing, if no one has asked for it. */
  find(slot: number): Handle | undefined {
    return this.live[slot];
  }

  /** Makes a slot's handle a destroyed one, and returns it. The slot still has its values. */
  retire(slot: number): Handle | undefined {
    const handle = this.live[slot];
    if (!handle) return undefined;
    this.kind.cellOf(handle).remains = this.kind.remainsOf(handle, slot);
    this.live[slot] = undefined;
    return handle;
  }

  /** For a rewind, which has put its object back. */
  revive(handle: Handle): Handle {
    const cell = this.kind.cellOf(handle);
    cell.remains = undefined;
    return (this.live[cell.slot] = handle);
  }
}
