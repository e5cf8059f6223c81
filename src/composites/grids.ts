// Builders that lay bodies out in rows.

import type { Body } from "../api/bodies.ts";
import type { Composite } from "../api/composites.ts";
import type { Spring } from "../api/joints.ts";
import type { World } from "../api/world.ts";
import { computeAabb } from "../geometry/shapes.ts";
import { boolean, extent, nonNegative, wholeBetween } from "../input/checks.ts";
import { KINDS } from "../joints/kinds.ts";
import { box, circle } from "../shapes/builders.ts";
import { shape as checkShape } from "../shapes/shape-value.ts";
import type { Shape } from "../shapes/shape.ts";
import { build, type BuilderOptions, type Site } from "./build.ts";

export interface PyramidOptions extends BuilderOptions {
  /** Default 5. */
  rows?: number;
  /** Default: a box of 1 m. */
  shape?: Shape;
  /** Between the bodies of a row, m. Default 0. */
  gap?: number;
}

export interface StackOptions extends PyramidOptions {
  /** Default 1. */
  columns?: number;
}

export interface MeshOptions extends BuilderOptions {
  /** Both default to 5. */
  columns?: number;
  rows?: number;
  /** From one node to the next, m. Default 0.5. */
  spacing?: number;
  /** Of each node. Default: a circle of half the spacing across. */
  shape?: Shape;
  /** With none, the links are rods. */
  spring?: Spring;
  /** Whether each cell has diagonal links. */
  crossBraces?: boolean;
}

const count = wholeBetween(1, 1000);
const pyramidChecks = { rows: count, shape: checkShape, gap: nonNegative };
const meshChecks = {
  columns: count,
  rows: count,
  spacing: extent,
  shape: checkShape,
  spring: KINDS.distance.properties.spring!,
  crossBraces: boolean,
};
const SOFT_SPRING = { hertz: 12, dampingRatio: 0.3 };

function pileUp(own: PyramidOptions, columnsIn: (row: number) => number, site: Site): void {
  const { rows = 5, shape = box(site.unit, site.unit), gap = 0 } = own;
  const { min, max } = computeAabb(shape);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columnsIn(row); column++) {
      const x = (column - (columnsIn(row) - 1) / 2) * (max.x - min.x + gap) - (min.x + max.x) / 2;
      site.body({ shape, position: site.at(x, row * (max.y - min.y) + (site.frame.handedness < 0 ? max.y : -min.y)) });
    }
  }
}

/** Columns of bodies that stand on `position`, listed row by row from the bottom left. */
export function createStack(world: World, options?: StackOptions): Composite {
  return build("createStack", world, options, { ...pyramidChecks, columns: count }, (own, site) =>
    pileUp(own, () => own.columns ?? 1, site),
  );
}

/** Like a stack, with one body fewer in each row. */
export function createPyramid(world: World, options?: PyramidOptions): Composite {
  return build("createPyramid", world, options, pyramidChecks, (own, site) =>
    pileUp(own, (row) => (own.rows ?? 5) - row, site),
  );
}

function weave(own: MeshOptions, radiusPerSpacing: number, site: Site): void {
  const { columns = 5, rows = 5, spacing = site.unit / 2, shape = circle(radiusPerSpacing * spacing), spring } = own;
  const nodes: Body[] = [];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const position = site.at((column - (columns - 1) / 2) * spacing, row * spacing);
      nodes.push(site.body({ shape, position, fixedRotation: true }));
    }
  }
  const link = (from: number, to: number): void =>
    void site.joint({ type: "distance", bodyA: nodes[from], bodyB: nodes[to], spring });
  nodes.forEach((_, i) => {
    const [hasLeft, hasBelow] = [i % columns > 0, i >= columns];
    if (hasLeft) link(i - 1, i);
    if (hasBelow) link(i - columns, i);
    if (!own.crossBraces || !hasLeft || !hasBelow) return;
    link(i - columns - 1, i);
    link(i - columns, i - 1);
  });
}

/** A cloth: nodes joined to their neighbours, row by row from the bottom left. `position` is the middle of the bottom row. */
export function createMesh(world: World, options?: MeshOptions): Composite {
  return build("createMesh", world, options, meshChecks, (own, site) => weave(own, 0.25, site));
}

/** A mesh of discs that all but touch, with cross braces, and springs of 12 hertz. */
export function createSoftBody(world: World, options?: MeshOptions): Composite {
  return build("createSoftBody", world, options, meshChecks, (own, site) =>
    weave({ spring: SOFT_SPRING, crossBraces: true, ...own }, 0.48, site),
  );
}
