import { withRoom } from "../../../cpu-reference/math/grow.ts";
import { MAX_BONDS, PUT_POSITION, PUT_VELOCITY } from "../../../cpu-reference/particles/constants.ts";
import { BOND_ROW, BondField, type Fluid, ParticleField } from "../../../cpu-reference/particles/fluid.ts";
import bondStructs from "../../../shaders/particles/edit-bonds.wgsl?structs";
import structs from "../../../shaders/particles/edit.wgsl?structs";
import type { Work } from "../../gpu/journal.ts";
import { layoutOf, rowCopier } from "../../gpu/layout.ts";
import { type ListLayout, ListWriter } from "../../gpu/list-writer.ts";
import { BUFFERS, type BoundKernels, type FluidBuffers } from "./kernels.ts";

const EDIT = layoutOf(structs, "ParticleEdit", ["slot", "parts", "color", "position", "velocity"]);
const BOND_EDIT = layoutOf(bondStructs, "BondEdit", ["slot", "row"]);
const BOND = layoutOf(bondStructs, "Bond", []);
const copyParticle = rowCopier(structs, "ParticleEdit", {
  floats: { depth: ParticleField.Depth, heft: ParticleField.Heft },
  integers: {
    flags: ParticleField.Flags,
    group: ParticleField.Group,
    bondRow: ParticleField.Bonds,
    id: ParticleField.Id,
    leader: ParticleField.Leader,
    fixture: ParticleField.Touched,
  },
});
const copyBond = rowCopier(bondStructs, "Bond", {
  floats: { restX: BondField.RestX, restY: BondField.RestY },
  integers: { other: BondField.Other },
});
/** Beside the PUT_ bits: the slot is on the list. */
const LISTED = 0x80;
/** Position and velocity are the first fields of a row. */
const MOTION_FIELDS = 4;

/** Gathers the host's writes to each particle into one edit, so that uploads follow what changed. */
export class FluidEdits {
  private slots: number[] = [];
  private parts = new Uint8Array(0);
  /** What was added to each slot's position and velocity. */
  private additions = new Float64Array(0);
  private readonly bondRows = new Set<number>();
  private readonly particles: ListWriter;
  private readonly bonds: ListWriter;

  constructor(
    private readonly fluid: Fluid,
    buffers: FluidBuffers,
    kernels: BoundKernels,
    send: (work: Work) => void,
  ) {
    const writer = (kernel: "edit" | "editBonds", buffer: keyof typeof BUFFERS, list: ListLayout, words: number) =>
      new ListWriter(list, words, (data, count) =>
        send({
          submit(run) {
            buffers.grow(BUFFERS[buffer].per, count);
            buffers.write(buffer, data);
            run.stage("edits");
            run.each(kernels[kernel], count);
          },
        }),
      );
    this.particles = writer(
      "edit",
      "particleEdits",
      layoutOf(structs, "ParticleEdits", ["count", "items"]),
      EDIT.words,
    );
    this.bonds = writer(
      "editBonds",
      "bondEdits",
      layoutOf(bondStructs, "BondEdits", ["count", "items"]),
      BOND_EDIT.words,
    );
  }

  record(slot: number, parts: number): void {
    this.parts = withRoom(this.parts, slot + 1);
    if (this.parts[slot] === 0) this.slots.push(slot);
    this.parts[slot] |= parts | LISTED;
  }

  recordAddition(slot: number, field: number, amount: number): void {
    this.record(slot, 0);
    this.additions = withRoom(this.additions, (slot + 1) * MOTION_FIELDS);
    this.additions[slot * MOTION_FIELDS + field] += amount;
  }

  recordBonds(row: number): void {
    this.bondRows.add(row);
  }

  flush(): void {
    for (const slot of this.slots) this.writeParticle(slot);
    for (const row of this.bondRows) this.writeBonds(row);
    this.slots = [];
    this.bondRows.clear();
    this.particles.flush();
    this.bonds.flush();
  }

  private writeParticle(slot: number): void {
    const at = this.particles.append();
    const { words } = this.particles;
    const { rows } = this.fluid.particles;
    const row = slot * ParticleField.Stride;
    const parts = (words.u32[at + EDIT.parts] = this.parts[slot]);
    words.u32[at + EDIT.slot] = slot;
    copyParticle(rows, row, words, at);
    for (let i = 0; i < 3; i++) words.f32[at + EDIT.color + i] = rows[row + ParticleField.Red + i];
    for (let field = 0; field < MOTION_FIELDS; field++) {
      const isPut = parts & (field < 2 ? PUT_POSITION : PUT_VELOCITY);
      const member = (field < 2 ? EDIT.position : EDIT.velocity) + (field % 2);
      words.f32[at + member] = isPut ? rows[row + field] : (this.additions.at(slot * MOTION_FIELDS + field) ?? 0);
    }
    this.additions.fill(0, slot * MOTION_FIELDS, (slot + 1) * MOTION_FIELDS);
    this.parts[slot] = 0;
  }

  private writeBonds(row: number): void {
    const at = this.bonds.append();
    const { words } = this.bonds;
    words.u32[at + BOND_EDIT.slot] = row;
    for (let i = 0; i < MAX_BONDS; i++) {
      copyBond(
        this.fluid.bonds.rows,
        row * BOND_ROW + i * BondField.Stride,
        words,
        at + BOND_EDIT.row + i * BOND.words,
      );
    }
  }
}
