import svgpath from "svgpath";
import { add, length, scale, subtract } from "../../model/math/vec2.ts";
import { boolean, type Check, oneOf, positive, real, text, vector } from "../input/checks.ts";
import { ScreeError } from "../input/error.ts";
import { options } from "../input/options.ts";
import type { Vec2 } from "../input/vec2.ts";
import { arcCurves } from "./arc.ts";
import { chain } from "./chain.ts";
import { fill } from "./fill.ts";
import { boundsOf, cornersOf, limitPoints, withoutRepeats } from "./outline.ts";
import { hasArea } from "./polygon.ts";
import type { Shape } from "./shape.ts";

export interface PathOptions {
  /** Multiplies every coordinate. SVG's y points down, so a world with y up wants { x: s, y: -s }. Default 1. */
  scale?: number | Vec2;
  /** How far a curve's segments may stray from it, after scaling. Default: a 500th of the path's size. */
  tolerance?: number;
  /** Gives each subpath as a chain, a loop if it ends in Z, rather than filling it. */
  chains?: boolean;
  /** What is filled where subpaths nest or cross. SVG's own default, and that of fonts, is "nonzero". Default "evenodd". */
  fillRule?: "evenodd" | "nonzero";
}

const MAX_PATH_LENGTH = 1_000_000;
const MAX_SUBPATHS = 10_000;
const DEFAULT_TOLERANCE_SHARE = 1 / 500;
/** A curve that strays from its chord by less than this share of it is all but a line. */
const FLAT_SHARE = 0.02;

const factors: Check<Vec2> = (value, name) =>
  typeof value === "number" ? { x: real(value, name), y: value } : vector(value, name);
const pathOptions = options({
  scale: factors,
  tolerance: positive,
  chains: boolean,
  fillRule: oneOf("evenodd", "nonzero"),
});

interface Subpath {
  /** Bézier curves, each by its control points. A line has two. */
  readonly curves: Vec2[][];
  isClosed: boolean;
}

function parse(data: string, factor: Vec2): Subpath[] {
  const trimmed = data.trim();
  const path = svgpath(/^[-+.\d]/.test(trimmed) ? `M${trimmed}` : trimmed);
  if (path.err) {
    const reason = path.err.replace("SvgPath: ", "");
    throw new ScreeError(
      "invalid-shape",
      `pathShapes: the data is no SVG path: ${reason}. Give the d attribute of a path.`,
    );
  }
  const subpaths: Subpath[] = [];
  const pointAt = (x: number, y: number): Vec2 => vector({ x: x * factor.x, y: y * factor.y }, "pathShapes: a point");
  path
    .abs()
    .unshort()
    .iterate(([command, ...values], _index, x, y) => {
      if (command === "Z" || command === "z") {
        subpaths[subpaths.length - 1].isClosed = true;
        return;
      }
      if (command === "M" || subpaths[subpaths.length - 1].isClosed) subpaths.push({ curves: [], isClosed: false });
      if (command === "M") return;
      const { curves } = subpaths[subpaths.length - 1];
      if (command === "A") {
        curves.push(
          ...arcCurves({ x, y }, values).map((controls) => controls.map((point) => pointAt(point.x, point.y))),
        );
        return;
      }
      const coordinates = [x, y, ...(command === "H" ? [...values, y] : command === "V" ? [x, ...values] : values)];
      const controls = Array.from({ length: coordinates.length / 2 }, (_, i) =>
        pointAt(coordinates[2 * i], coordinates[2 * i + 1]),
      );
      curves.push(controls);
    });
  return subpaths.filter(({ curves }) => curves.length > 0);
}

/** The second difference of three points. A chord between two strays from the curve by an eighth of it. */
const bendOf = (before: Vec2, point: Vec2, after: Vec2): Vec2 => subtract(add(before, after), scale(point, 2));

/**
 * How many equal steps follow a curve of degree d to within a tolerance. A chord over 1/n strays by
 * at most d (d - 1) / 8n² times the largest second difference of the control points.
 */
function stepsFor(controls: readonly Vec2[], tolerance: number, keepsArea: boolean): number {
  const degree = controls.length - 1;
  const bends = controls.slice(2).map((point, i) => length(bendOf(controls[i], controls[i + 1], point)));
  const stray = (degree * (degree - 1) * Math.max(0, ...bends)) / 8;
  // Only a point between its ends can make up for what a chord cuts off.
  const fewest = keepsArea && stray > FLAT_SHARE * length(subtract(controls[degree], controls[0])) ? 2 : 1;
  return Math.max(fewest, Math.ceil(Math.sqrt(stray / tolerance)) || 1);
}

/** De Casteljau's construction. */
function pointOn(controls: readonly Vec2[], t: number): Vec2 {
  if (controls.length === 1) return controls[0];
  return pointOn(
    controls.slice(1).map((point, i) => add(scale(controls[i], 1 - t), scale(point, t))),
    t,
  );
}

/**
 * Chords cut inside a curve, which takes a tenth of the area from a small dot. If `keepsArea`, the points between a
 * curve's ends move out to make up for that: by a twelfth of their bend, and more for the ends, which stay.
 */
function flatten({ curves }: Subpath, tolerance: number, keepsArea: boolean): Vec2[] {
  const along = (controls: Vec2[]): Vec2[] => {
    const steps = stepsFor(controls, tolerance, keepsArea);
    const points = Array.from({ length: steps + 1 }, (_, i) => pointOn(controls, i / steps));
    // An eighth would reach the tolerance.
    const share = Math.min(steps / (steps - 1) / 12, 1 / 8);
    return points
      .map((point, i) =>
        keepsArea && i > 0 && i < steps
          ? subtract(point, scale(bendOf(points[i - 1], point, points[i + 1]), share))
          : point,
      )
      .slice(1);
  };
  return [curves[0][0], ...curves.flatMap(along)];
}

/**
 * The shapes that SVG path data draws: a polygon for each filled region, then a chain for each subpath
 * that has no area. A bare list of coordinates, as in "0 0 40 0 40 40", is one outline.
 */
export function pathShapes(svgPathData: string, settings?: PathOptions): Shape[] {
  const data = text(svgPathData, "pathShapes: svgPathData");
  const {
    scale: factor = { x: 1, y: 1 },
    tolerance: given,
    chains = false,
    fillRule = "evenodd",
  } = pathOptions(settings, "pathShapes: options");
  if (data.length > MAX_PATH_LENGTH) {
    throw new ScreeError(
      "limit-exceeded",
      `pathShapes: the data has ${data.length} characters. Give at most ${MAX_PATH_LENGTH}.`,
    );
  }
  const subpaths = parse(data, factor);
  if (subpaths.length > MAX_SUBPATHS) {
    throw new ScreeError(
      "limit-exceeded",
      `pathShapes: the data has ${subpaths.length} subpaths. Give at most ${MAX_SUBPATHS}.`,
    );
  }
  const curves = subpaths.flatMap((subpath) => subpath.curves);
  const { min, max } = boundsOf(curves.flat(), 0);
  const tolerance = given ?? DEFAULT_TOLERANCE_SHARE * length(subtract(max, min));
  limitPoints(
    "pathShapes",
    curves.reduce((sum, controls) => sum + stepsFor(controls, tolerance, !chains), 0),
  );

  const outlines = subpaths.map((subpath) => ({ ...subpath, points: flatten(subpath, tolerance, !chains) }));
  const isFilled = ({ points }: { points: Vec2[] }): boolean => !chains && hasArea(cornersOf(points));
  const lines = outlines.filter((outline) => !isFilled(outline) && withoutRepeats(outline.points).length > 1);
  const shapes = [
    ...fill(
      outlines.filter(isFilled).map(({ points }) => points),
      fillRule,
    ),
    ...lines.map(({ points, isClosed }) => chain(points, { loop: isClosed && hasArea(cornersOf(points)) })),
  ];
  if (shapes.length > 0) return shapes;
  throw new ScreeError(
    "invalid-shape",
    "pathShapes: the data draws nothing. Give a path of two or more different points.",
  );
}
