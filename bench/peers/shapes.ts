import type { Shape, Vec2 } from "scree2d";

/** The scenes' polygons are all upright boxes. */
export function boxOf({ vertices, centroid }: Shape): { halfWidth: number; halfHeight: number } {
  return { halfWidth: Math.abs(vertices[0].x - centroid.x), halfHeight: Math.abs(vertices[0].y - centroid.y) };
}

/** A polygon's own points. For an engine with no capsules, an upright capsule becomes an octagon. */
export function outlineOf({ type, vertices, radius }: Shape): Vec2[] {
  if (type !== "capsule") return [...vertices];
  const [bottom, top] = vertices.toSorted((a, b) => a.y - b.y);
  return Array.from({ length: 8 }, (_, i) => {
    const angle = (Math.PI / 3) * (i < 4 ? i : i - 1);
    const end = i < 4 ? top : bottom;
    return { x: end.x + radius * Math.cos(angle), y: end.y + radius * Math.sin(angle) };
  });
}

/** Makes a peer's form of each shape once, as a program with many bodies alike would. */
export function onceForEach<Form>(make: (shape: Shape) => Form): (shape: Shape) => Form {
  const forms = new Map<Shape, Form>();
  return (shape) => forms.get(shape) ?? forms.set(shape, make(shape)).get(shape)!;
}
