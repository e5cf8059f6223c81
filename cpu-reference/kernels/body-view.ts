import type { AttributeColumn } from "../../model/attribute.ts";
import { BodyField } from "../../model/body-columns.ts";
import { AWAKE, GONE } from "../../model/constants.ts";
import { angleOf } from "../../model/math/trig.ts";
import type { Model } from "../../model/model.ts";

type Components = Record<string, number>;
const COMPONENTS = ["x", "y", "z", "w"];

/** Whether a body is awake, or its island is about to wake. */
export function isWoken({ activity: { islands, wakeFlags }, wakesAll, tick }: Model, slot: number): boolean {
  return islands[slot] === AWAKE || (islands[slot] < GONE && (wakesAll || wakeFlags[islands[slot]] === tick));
}

/** The object in which a kernel sees one body after another. */
export class BodyView {
  readonly body;
  /** The angle that it was shown. */
  angle = 0;
  /** A kernel may put vectors of its own in their places. */
  private readonly vectors;
  private readonly members: Record<string, unknown>;
  private readonly attributeVectors: Components[];

  constructor(
    private readonly model: Model,
    private readonly attributes: readonly AttributeColumn[],
  ) {
    this.vectors = { position: { x: 0, y: 0 }, velocity: { x: 0, y: 0 }, force: { x: 0, y: 0 } };
    const scalars = { index: 0, mass: 0, inertia: 0, load: 0, angle: 0, angularVelocity: 0, torque: 0 };
    this.members = this.body = { ...scalars, ...this.vectors, awake: false, destroy: false };
    this.attributeVectors = attributes.map(() => ({}));
    for (const { name } of attributes) this.members[name] = 0;
    // So a misspelt member throws rather than doing nothing.
    Object.seal(this.body);
  }

  show(slot: number, load: number): void {
    const { model, body, vectors, members, attributes } = this;
    const { rows } = model.bodies;
    const row = slot * BodyField.Stride;
    body.index = slot;
    body.mass = rows[row + BodyField.InverseMass] && 1 / rows[row + BodyField.InverseMass];
    body.inertia = rows[row + BodyField.InverseInertia] && 1 / rows[row + BodyField.InverseInertia];
    body.load = load;
    body.position = fill(vectors.position, rows, row + BodyField.X);
    body.angle = this.angle = angleOf(rows[row + BodyField.Cos], rows[row + BodyField.Sin]);
    body.velocity = fill(vectors.velocity, rows, row + BodyField.VelocityX);
    body.angularVelocity = rows[row + BodyField.Spin];
    body.force = fill(vectors.force, rows, row + BodyField.ForceX);
    body.torque = rows[row + BodyField.Torque];
    body.awake = isWoken(model, slot);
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

function fill(vector: { x: number; y: number }, rows: Float64Array, at: number): typeof vector {
  vector.x = rows[at];
  vector.y = rows[at + 1];
  return vector;
}
