import type { Operands } from "../../model/edit-bodies.ts";

/** The stores write to the model's tables, and then tell this what changed. */
export interface EditListener {
  /** `parts` is a set of EDIT_ bits. */
  bodyEdited(slot: number, parts: number, operands: Operands | undefined): void;
  colliderEdited(slot: number): void;
  jointEdited(slot: number): void;
  verticesEdited(first: number, count: number): void;
}
