import { FALLOFF_INVERSE_SQUARE, FALLOFF_LINEAR } from "../../model/constants.ts";
import type { ForceField } from "../../model/force-field.ts";

/** What a field does to a point. */
export class Pull {
  /** The caller sets the way from the point to the field, and `measure` replaces it with the acceleration. */
  x = 0;
  y = 0;

  /** Says whether the field reaches so far. A branch of the fields' tree gives no acceleration. */
  measure(field: ForceField, { unit }: { readonly unit: number }): boolean {
    const { x, y } = this;
    const distance = Math.sqrt(x * x + y * y);
    if (distance >= field.radius) return false;
    if (field.span > 0 || distance === 0) return field.span > 0;
    let share = 1;
    if (field.falloff === FALLOFF_LINEAR) share = 1 - distance / field.radius;
    if (field.falloff === FALLOFF_INVERSE_SQUARE) share = Math.min(1, (unit * unit) / (distance * distance));
    this.x = (share * (field.strength * x + field.swirl * y)) / distance;
    this.y = (share * (field.strength * y - field.swirl * x)) / distance;
    return true;
  }
}
