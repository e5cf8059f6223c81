import type { ForceField } from "./force-field.ts";

/** So few fields are listed as they are. */
const FEW_FIELDS = 8;
/** A branch's circle is wider than its fields by this share, which covers the rounding of an f32. */
const SLACK = 1.001;

/**
 * Adds fields to a list as a tree of bounding circles, depth first, so that a body passes over those that are far
 * away. The order, and so the rounding of a body's sum, depends on the fields alone.
 */
export function appendFieldTree(fields: readonly ForceField[], list: ForceField[]): void {
  let [minX, minY, maxX, maxY] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { position } of fields) {
    minX = Math.min(minX, position.x);
    minY = Math.min(minY, position.y);
    maxX = Math.max(maxX, position.x);
    maxY = Math.max(maxY, position.y);
  }
  // A field that is as wide as the rest are apart would spoil any circle around it.
  const spread = fields.length > FEW_FIELDS ? Math.max(maxX - minX, maxY - minY) : 0;
  const small: ForceField[] = [];
  for (const field of fields) (field.radius < spread ? small : list).push(field);
  if (small.length === 0) return;

  const position = { x: (minX + maxX) / 2, y: (minY + maxY) / 2 };
  const branch = { position, radius: 0, strength: 0, swirl: 0, falloff: 0, mask: 0, wakes: false, span: 0 };
  for (const field of small) {
    const [x, y] = [field.position.x - position.x, field.position.y - position.y];
    branch.radius = Math.max(branch.radius, SLACK * (Math.sqrt(x * x + y * y) + field.radius));
    branch.mask |= field.mask;
    branch.wakes ||= field.wakes;
  }
  const start = list.push(branch);
  const axis = maxX - minX > maxY - minY ? "x" : "y";
  small.sort((a, b) => a.position[axis] - b.position[axis]);
  appendFieldTree(small.splice(0, small.length >> 1), list);
  appendFieldTree(small, list);
  branch.span = list.length - start;
}
