import { BodyField } from "./body-columns.ts";

/** The world coordinates of the centre of mass of the body whose row starts at `body`. */
export function centerX(bodies: Float64Array, body: number): number {
  return (
    bodies[body + BodyField.X] +
    bodies[body + BodyField.Cos] * bodies[body + BodyField.CenterX] -
    bodies[body + BodyField.Sin] * bodies[body + BodyField.CenterY]
  );
}

export function centerY(bodies: Float64Array, body: number): number {
  return (
    bodies[body + BodyField.Y] +
    bodies[body + BodyField.Sin] * bodies[body + BodyField.CenterX] +
    bodies[body + BodyField.Cos] * bodies[body + BodyField.CenterY]
  );
}

/** Writes both to `out[at]` and `out[at + 1]`. A step's loops use this, as a number that is returned may be boxed. */
export function writeCenter(bodies: Float64Array, body: number, out: Float64Array, at: number): void {
  out[at] = centerX(bodies, body);
  out[at + 1] = centerY(bodies, body);
}
