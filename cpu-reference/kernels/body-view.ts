import type { AttributeColumn } from "../../model/attribute.ts";
import { isAwake } from "../../model/activity.ts";
import { BodyField } from "../../model/body-columns.ts";
import { LABEL_LIMIT } from "../../model/constants.ts";
import { angleOf } from "../../model/math/trig.ts";
import type { Model } from "../../model/model.ts";
import { COMPONENTS, layoutOf, valueAt, viewOf } from "./read-only.ts";

type Components = Record<string, number>;

/** What a kernel is shown of a body. Its attributes follow. */
const enum Cell {
  Index,
  Mass,
  Inertia,
  Load,
  X,
  Y,
  Angle,
  VelocityX,
  VelocityY,
  Spin,
  ForceX,
  ForceY,
  Torque,
  Awake,
  Destroy,
  Attributes,
}

/** What no kernel can write. */
const FIXED_MEMBERS = { index: Cell.Index, mass: Cell.Mass, inertia: Cell.Inertia, load: Cell.Load };

/** Whether a body is awake, or its island is about to wake. */
export function isWoken({ activity: { islands, wakeFlags }, wakesAll, tick }: Model, slot: number): boolean {
  return isAwake(islands[slot]) || (islands[slot] < LABEL_LIMIT && (wakesAll || wakeFlags[islands[slot]] === tick));
}

/** Fills the cells before the attributes, but for the load. */
function readBody(model: Model, slot: number, cells: Float64Array): void {
  const { rows } = model.bodies;
  const row = slot * BodyField.Stride;
  cells[Cell.Index] = slot;
  cells[Cell.Mass] = rows[row + BodyField.InverseMass] && 1 / rows[row + BodyField.InverseMass];
  cells[Cell.Inertia] = rows[row + BodyField.InverseInertia] && 1 / rows[row + BodyField.InverseInertia];
  cells[Cell.X] = rows[row + BodyField.X];
  cells[Cell.Y] = rows[row + BodyField.Y];
  cells[Cell.Angle] = angleOf(rows[row + BodyField.Cos], rows[row + BodyField.Sin]);
  for (let i = 0; i < 3; i++) {
    cells[Cell.VelocityX + i] = rows[row + BodyField.VelocityX + i];
    cells[Cell.ForceX + i] = rows[row + BodyField.ForceX + i];
  }
  cells[Cell.Awake] = isWoken(model, slot) ? 1 : 0;
}

/** The object in which a contact kernel sees one body after another, and can write nothing. */
export class ReadOnlyBodyView {
  readonly body: object;
  private readonly cells: Float64Array;

  constructor(
    private readonly model: Model,
    private readonly attributes: readonly AttributeColumn[],
    name: string,
  ) {
    const length = attributes.reduce((sum, { width }) => sum + width, Cell.Attributes);
    const cells = (this.cells = new Float64Array(length));
    this.body = viewOf(name, cells, {
      ...FIXED_MEMBERS,
      position: valueAt(`${name}.position`, cells, Cell.X, 2),
      angle: Cell.Angle,
      velocity: valueAt(`${name}.velocity`, cells, Cell.VelocityX, 2),
      angularVelocity: Cell.Spin,
      force: valueAt(`${name}.force`, cells, Cell.ForceX, 2),
      torque: Cell.Torque,
      awake: { flag: Cell.Awake },
      destroy: { flag: Cell.Destroy },
      ...layoutOf(name, cells, attributes, Cell.Attributes),
    });
  }

  show(slot: number, load: number): void {
    const { cells, attributes } = this;
    readBody(this.model, slot, cells);
    cells[Cell.Load] = load;
    for (let i = 0, cell: number = Cell.Attributes; i < attributes.length; i++) {
      const { width, values } = attributes[i];
      for (let k = 0; k < width; k++) cells[cell++] = values[slot * width + k];
    }
  }
}

/** The object in which a body kernel sees one body after another. */
export class BodyView {
  readonly body;
  private readonly cells = new Float64Array(Cell.Attributes);
  /** A kernel may put vectors of its own in their places. */
  private readonly vectors;
  private readonly members: Record<string, unknown>;
  private readonly attributeVectors: Components[];

  constructor(
    private readonly model: Model,
    private readonly attributes: readonly AttributeColumn[],
  ) {
    this.vectors = { position: { x: 0, y: 0 }, velocity: { x: 0, y: 0 }, force: { x: 0, y: 0 } };
    const own = { ...this.vectors, angle: 0, angularVelocity: 0, torque: 0, awake: false, destroy: false };
    const listed: object = Object.fromEntries(attributes.map(({ name }) => [name, 0]));
    this.members = this.body = viewOf("body", this.cells, FIXED_MEMBERS, { ...own, ...listed });
    this.attributeVectors = attributes.map(() => ({}));
  }

  /** The angle that it was shown. */
  get angle(): number {
    return this.cells[Cell.Angle];
  }

  show(slot: number, load: number): void {
    const { body, cells, vectors, members, attributes } = this;
    readBody(this.model, slot, cells);
    cells[Cell.Load] = load;
    body.position = fill(vectors.position, cells, Cell.X);
    body.angle = cells[Cell.Angle];
    body.velocity = fill(vectors.velocity, cells, Cell.VelocityX);
    body.angularVelocity = cells[Cell.Spin];
    body.force = fill(vectors.force, cells, Cell.ForceX);
    body.torque = cells[Cell.Torque];
    body.awake = cells[Cell.Awake] !== 0;
    body.destroy = false;
    for (let i = 0; i < attributes.length; i++) {
      const { name, width, values } = attributes[i];
      for (let k = 0; k < width && width > 1; k++) this.attributeVectors[i][COMPONENTS[k]] = values[slot * width + k];
      members[name] = width > 1 ? this.attributeVectors[i] : values[slot];
    }
  }

  storeAttributes(slot: number): void {
    for (let i = 0; i < this.attributes.length; i++) {
      const { name, width, values } = this.attributes[i];
      const value = this.members[name];
      for (let k = 0; k < width; k++)
        values[slot * width + k] = width > 1 ? (value as Components)[COMPONENTS[k]] : (value as number);
    }
  }
}

function fill(vector: { x: number; y: number }, cells: Float64Array, at: number): typeof vector {
  vector.x = cells[at];
  vector.y = cells[at + 1];
  return vector;
}
