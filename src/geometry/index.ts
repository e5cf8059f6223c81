export type { Aabb, Distance, Impact, Manifold, MassData, ShapeHit, Sweep, Transform } from "./api.ts";
export {
  castRay,
  computeAabb,
  computeDistance,
  computeManifolds,
  computeMass,
  containsPoint,
  overlaps,
  timeOfImpact,
} from "./shapes.ts";
export { sliceShape } from "./slice.ts";
export { add, cross, dot, length, normalize, rotate, scale, subtract } from "./vectors.ts";
