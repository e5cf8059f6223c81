import { BodyField } from "./fields.ts";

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
