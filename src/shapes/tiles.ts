import { MAX_SLOTS } from "../../model/constants.ts";
import {
  callback,
  type Check,
  direction,
  extent,
  invalid,
  isList,
  listOf,
  vector,
  wholeBetween,
} from "../input/checks.ts";
import { options } from "../input/options.ts";
import { type Vec2, ZERO } from "../input/vec2.ts";
import { box } from "./builders.ts";
import { boundsOf } from "./outline.ts";
import { moveShape } from "./scale.ts";
import { shape as checkShape, ShapeValue } from "./shape-value.ts";
import type { Shape } from "./shape.ts";

export interface TileOptions {
  columns: number;
  rows: number;
  /** The side of a tile, or its width and height. */
  tileSize: number | Vec2;
  /** Row by row from the top left. 0 and -1 are empty. The top three bits flip a tile, as they do in Tiled. */
  tiles: ArrayLike<number>;
  /**
   * Is asked once about each tile number, without its flips. It gives shapes about the tile's centre, true for a full
   * tile, or nothing. Default: every tile is full.
   */
  shapeOf?: (tile: number) => Shape | readonly Shape[] | boolean | null | undefined;
  /** (0, 1), the default, or (0, -1). Either way the map reaches from the origin toward +x and +y. */
  up?: Vec2;
}

const NAME = "tileShapes: options";
/** Tiled's. The diagonal flip comes first. The bit below them turns hexagons, and means nothing here. */
const [FLIP_X, FLIP_Y, FLIP_DIAGONAL, NUMBER_BITS] = [1 << 31, 1 << 30, 1 << 29, (1 << 28) - 1];
/** A rectangle spans its tile if it does so to within this share. */
const SPAN_TOLERANCE = 1e-9;

const count = wholeBetween(0, MAX_SLOTS);
const tileValue = wholeBetween(-(2 ** 31), 2 ** 32 - 1);
const size: Check<Vec2> = (value, name) => {
  if (typeof value !== "object") return { x: extent(value, name), y: value as number };
  const { x, y } = vector(value, name);
  return { x: extent(x, `${name}.x`), y: extent(y, `${name}.y`) };
};
const tileOptions = options({
  columns: count,
  rows: count,
  tileSize: size,
  tiles: (value: unknown) => value,
  shapeOf: (value: unknown, name: string) => (callback(value, name), value as Required<TileOptions>["shapeOf"]),
  up: direction,
});

/** One shape of a tile, about its centre. Equal rectangles are one part, which merges along each axis that it spans. */
interface Part {
  readonly shape: ShapeValue;
  readonly spansX: boolean;
  readonly spansY: boolean;
}

/** Gives the parts of each value in a map. */
function partsFinder(
  tileSize: Vec2,
  shapeOf: Required<TileOptions>["shapeOf"],
  upSign: number,
): (value: number) => Part[] {
  const byNumber = new Map<number, ShapeValue[]>();
  const rectangles = new Map<string, Part>();
  const shapesOf = (tile: number): ShapeValue[] => {
    const given = tile === 0 ? false : shapeOf(tile);
    const shapes = given === true ? box(tileSize.x, tileSize.y) : given || [];
    return listOf(checkShape)([shapes].flat(), `${NAME}.shapeOf(${tile})`);
  };
  const partOf = (shape: ShapeValue): Part => {
    const { min, max } = boundsOf(shape.vertices, 0);
    const isCorner = ({ x, y }: Vec2): boolean => (x === min.x || x === max.x) && (y === min.y || y === max.y);
    const isRectangle = shape.type === "polygon" && shape.children.length === 0 && shape.vertices.length === 4;
    if (!isRectangle || shape.radius > 0 || !shape.vertices.every(isCorner))
      return { shape, spansX: false, spansY: false };
    const spans = (axis: "x" | "y"): boolean => Math.abs((max[axis] - min[axis]) / tileSize[axis] - 1) < SPAN_TOLERANCE;
    const key = [min.x, min.y, max.x, max.y].join();
    if (!rectangles.has(key)) rectangles.set(key, { shape, spansX: spans("x"), spansY: spans("y") });
    return rectangles.get(key)!;
  };
  const byValue = new Map<number, Part[]>([[-1, []]]);
  return (value) => {
    if (byValue.has(value)) return byValue.get(value)!;
    const tile = value & NUMBER_BITS;
    if (!byNumber.has(tile)) byNumber.set(tile, shapesOf(tile));
    const flip = (point: Vec2): Vec2 => {
      const { x, y } = value & FLIP_DIAGONAL ? { x: -upSign * point.y, y: -upSign * point.x } : point;
      return { x: value & FLIP_X ? -x : x, y: value & FLIP_Y ? -y : y };
    };
    byValue.set(value, [...new Set(byNumber.get(tile)!.map((shape) => partOf(moveShape(shape, flip, ZERO))))]);
    return byValue.get(value)!;
  };
}

/** The shapes of a grid of tiles. Full tiles are merged into few rectangles, and so are planks and posts that span theirs. */
export function tileShapes(settings: TileOptions): Shape[] {
  const given = tileOptions(settings, NAME);
  const [columns, rows] = [count(given.columns, `${NAME}.columns`), count(given.rows, `${NAME}.rows`)];
  const { tiles, shapeOf = () => true, up = { x: 0, y: 1 } } = given;
  const tileSize = size(given.tileSize, `${NAME}.tileSize`);
  if (up.x !== 0) throw invalid(`${NAME}.up.x`, up.x, "0, and turn the body instead");
  if (!isList(tiles) || tiles.length !== columns * rows)
    throw invalid(`${NAME}.tiles`, tiles, `a list of ${columns * rows} numbers, one for each column of each row`);
  vector({ x: columns * tileSize.x, y: rows * tileSize.y }, `${NAME}: the size of the map`);
  const partsOf = partsFinder(tileSize, shapeOf, Math.sign(up.y));
  // The parts of each tile that are in no shape yet.
  const open = Array.from(tiles, (value, i) =>
    partsOf(((value as number) | 0) === value ? value : tileValue(value, `${NAME}.tiles[${i}]`) | 0),
  );
  const centerOf = (column: number, row: number): Vec2 => ({
    x: (column + 0.5) * tileSize.x,
    y: ((up.y > 0 ? rows - 1 - row : row) + 0.5) * tileSize.y,
  });

  const shapes: Shape[] = [];
  open.forEach((parts, first) => {
    const [column, row] = [first % columns, Math.floor(first / columns)];
    for (const part of parts) {
      let [width, height] = [1, 1];
      while (part.spansX && column + width < columns && open[first + width].includes(part)) width++;
      const rowAt = (down: number): Part[][] => open.slice(first + down * columns, first + down * columns + width);
      while (part.spansY && row + height < rows && rowAt(height).every((others) => others.includes(part))) height++;
      for (let down = 0; down < height; down++)
        rowAt(down).forEach(
          (others, i) => (open[first + down * columns + i] = others.filter((other) => other !== part)),
        );
      const { min, max } = boundsOf([centerOf(column, row), centerOf(column + width - 1, row + height - 1)], 0);
      const { shape } = part;
      const stretch = ({ x, y }: Vec2): Vec2 => ({
        x: x + (x < shape.centroid.x ? min.x : max.x),
        y: y + (y < shape.centroid.y ? min.y : max.y),
      });
      shapes.push(
        width * height > 1
          ? ShapeValue.convex(shape.vertices.map(stretch), 0)
          : moveShape(shape, (point) => point, min),
      );
    }
  });
  return shapes;
}
