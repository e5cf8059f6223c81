import type { Operands } from "../../model/edit-bodies.ts";

/** The same kind of edit to each body of a batch. */
export interface BatchEdit {
  /** A set of EDIT_ bits, of which at most one takes a vector and one an angle or a spin. */
  readonly parts: number;
  /** Where each body was made. Their ids follow each other, from `firstId`. */
  readonly slots: Uint32Array;
  readonly firstId: number;
  /** x and y for each body. */
  readonly vectors?: ArrayLike<number>;
  readonly angulars?: ArrayLike<number>;
}

/** The stores write to the model's tables, and then tell this what changed. */
export interface EditListener {
  /** `parts` is a set of EDIT_ bits. */
  bodyEdited(slot: number, parts: number, operands: Operands | undefined): void;
  batchEdited(edit: BatchEdit): void;
  colliderEdited(slot: number): void;
  jointEdited(slot: number, parts: number): void;
  verticesEdited(first: number, count: number): void;
}
