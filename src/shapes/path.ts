import svgpath from "svgpath";
import { add, length, scale, subtract } from "../../cpu-reference/math/vec2.ts";
import { ScreeError } from "../error.ts";
import { boolean, type Check, positive, real, text, vector } from "../input/checks.ts";
import { options } from "../input/options.ts";
import type { Vec2 } from "../vec2.ts";
import { arcCurves } from "./arc.ts";
import { chain } from "./chain.ts";
import { encloses } from "./crossings.ts";
import { boundsOf, cornersOf, limitPoints, signedArea, withoutRepeats } from "./outline.ts";
import { hasArea, makePolygon } from "./polygon.ts";
import type { Shape } from "./shape.ts";

export interface PathOptions {
  /** Multiplies every coordinate. SVG's y points down, so a world with y up wants { x: s, y: -s }. Default 1. */
  scale?: number | Vec2;
  /** How far a curve's segments may stray from it, after scaling. Default: a 500th of the path's size. */
  tolerance?: number;
  /** Gives each subpath as a chain, a loop if it ends in Z, rather than filling it. */
  chains?: boolean;
}

const MAX_PATH_LENGTH = 1_000_000;
const MAX_SUBPATHS = 10_000;
const DEFAULT_TOLERANCE_SHARE = 1 / 500;

const factors: Check<Vec2> = (value, name) =>
  typeof value === "number" ? { x: real(value, name), y: value } : vector(value, name);
const pathOptions = options({ scale: factors, tolerance: positive, chains: boolean });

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

/**
 * How many equal steps follow a curve of degree d to within a tolerance. A chord over 1/n strays by
 * at most d (d - 1) / 8n² times the largest second difference of the control points.
 */
function stepsFor(controls: readonly Vec2[], tolerance: number): number {
  const degree = controls.length - 1;
  const bends = controls
    .slice(2)
    .map((point, i) => length(subtract(add(point, controls[i]), scale(controls[i + 1], 2))));
  return Math.ceil(Math.sqrt((degree * (degree - 1) * Math.max(0, ...bends)) / (8 * tolerance))) || 1;
}

/** De Casteljau's construction. */
function pointOn(controls: readonly Vec2[], t: number): Vec2 {
  if (controls.length === 1) return controls[0];
  return pointOn(
    controls.slice(1).map((point, i) => add(scale(controls[i], 1 - t), scale(point, t))),
    t,
  );
}

function flatten({ curves }: Subpath, tolerance: number): Vec2[] {
  const along = (controls: Vec2[]): Vec2[] => {
    const steps = stepsFor(controls, tolerance);
    return Array.from({ length: steps }, (_, i) => pointOn(controls, (i + 1) / steps));
  };
  return [curves[0][0], ...curves.flatMap(along)];
}

/** By the even-odd rule: an outline inside an odd number of others is a hole in the innermost of them. */
function fill(rings: Vec2[][]): Shape[] {
  const all = rings.map((points) => ({
    points,
    ...boundsOf(points, 0),
    area: Math.abs(signedArea(points)),
    isHole: false,
    holes: [] as Vec2[][],
  }));
  const bySize = all.toSorted((a, b) => b.area - a.area);
  bySize.forEach((ring, i) => {
    const { x, y } = ring.points[0];
    let place = i - 1;
    for (; place >= 0; place--) {
      const { min, max, points } = bySize[place];
      if (x >= min.x && x <= max.x && y >= min.y && y <= max.y && encloses(points, ring.points[0])) break;
    }
    ring.isHole = place >= 0 && !bySize[place].isHole;
    if (ring.isHole) bySize[place].holes.push(ring.points);
  });
  return all.filter(({ isHole }) => !isHole).map(({ points, holes }) => makePolygon("pathShapes", points, holes, 0));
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
    curves.reduce((sum, controls) => sum + stepsFor(controls, tolerance), 0),
  );

  const outlines = subpaths.map((subpath) => ({ ...subpath, points: flatten(subpath, tolerance) }));
  const isFilled = ({ points }: { points: Vec2[] }): boolean => !chains && hasArea(cornersOf(points));
  const lines = outlines.filter((outline) => !isFilled(outline) && withoutRepeats(outline.points).length > 1);
  const shapes = [
    ...fill(outlines.filter(isFilled).map(({ points }) => points)),
    ...lines.map(({ points, isClosed }) => chain(points, { loop: isClosed && hasArea(cornersOf(points)) })),
  ];
  if (shapes.length > 0) return shapes;
  throw new ScreeError(
    "invalid-shape",
    "pathShapes: the data draws nothing. Give a path of two or more different points.",
  );
}
