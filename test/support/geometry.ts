// Brute-force geometry, written with no help from the engine.

/** A shape's vertices where a body's pose puts them. */
export function placed({ vertices, radius }, { position, angle }) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return {
    radius,
    vertices: vertices.map(({ x, y }) => ({ x: position.x + cos * x - sin * y, y: position.y + sin * x + cos * y })),
  };
}

const edgesOf = (vertices) => vertices.map((from, i) => [from, vertices[(i + 1) % vertices.length]]);

function distanceToSegment(point, from, to) {
  const [ex, ey, px, py] = [to.x - from.x, to.y - from.y, point.x - from.x, point.y - from.y];
  const along = Math.max(0, Math.min(1, (ex * px + ey * py) / (ex * ex + ey * ey) || 0));
  return Math.hypot(px - along * ex, py - along * ey);
}

/** From a point to a convex shape's surface; negative inside. */
export function signedDistance(point, { vertices, radius }) {
  const edges = edgesOf(vertices);
  const distance = Math.min(...edges.map(([from, to]) => distanceToSegment(point, from, to)));
  const isInside =
    vertices.length > 2 && edges.every(([a, b]) => (b.x - a.x) * (point.y - a.y) > (b.y - a.y) * (point.x - a.x));
  return (isInside ? -distance : distance) - radius;
}

/** The gap between two convex shapes along a unit direction from the first to the second. */
export function gapAlong([x, y], a, b) {
  const levels = ({ vertices }) => vertices.map((vertex) => vertex.x * x + vertex.y * y);
  return Math.min(...levels(b)) - Math.max(...levels(a)) - a.radius - b.radius;
}

/** The distance between two convex shapes, or minus their depth: the best gap along any edge's normal or between any two vertices. */
export function separation(a, b) {
  const directions = [
    ...[...edgesOf(a.vertices), ...edgesOf(b.vertices)].map(([from, to]) => [to.y - from.y, from.x - to.x]),
    ...a.vertices.flatMap((from) => b.vertices.map((to) => [to.x - from.x, to.y - from.y])),
  ].filter(([x, y]) => x !== 0 || y !== 0);
  return Math.max(
    ...directions.flatMap(([x, y]) =>
      [1, -1].map((sign) => gapAlong([(sign * x) / Math.hypot(x, y), (sign * y) / Math.hypot(x, y)], a, b)),
    ),
  );
}

/** The same for each convex piece. */
export function placedPieces(shape, pose) {
  return (shape.children.length > 0 ? shape.children : [shape]).map((piece) => placed(piece, pose));
}
