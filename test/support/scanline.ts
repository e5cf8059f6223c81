// The area that SVG path data fills, by brute force and with no help from the engine.

import svgpath from "svgpath";

const CURVE_STEPS = 24;

const pointOn = (controls, t) =>
  controls.length === 1
    ? controls[0]
    : pointOn(
        controls.slice(1).map(([x, y], i) => [(1 - t) * controls[i][0] + t * x, (1 - t) * controls[i][1] + t * y]),
        t,
      );

function ringsOf(data) {
  const rings = [];
  let isClosed = true;
  svgpath(data)
    .abs()
    .unshort()
    .unarc()
    .iterate(([command, ...values], _index, x, y) => {
      if (command === "M" || isClosed) rings.push([command === "M" ? values : [x, y]]);
      isClosed = /z/i.test(command);
      if (command === "M" || isClosed) return;
      const list = [x, y, ...(command === "H" ? [values[0], y] : command === "V" ? [x, values[0]] : values)];
      const controls = Array.from({ length: list.length / 2 }, (_, i) => list.slice(2 * i, 2 * i + 2));
      const steps = controls.length > 2 ? CURVE_STEPS : 1;
      for (let i = 1; i <= steps; i++) rings.at(-1).push(pointOn(controls, i / steps));
    });
  return rings;
}

/** By each rule. It adds up the filled lengths of `lines` level lines, and of one more between any two corners' levels. */
export function scanlineAreas(data, lines = 400) {
  const rings = ringsOf(data);
  const edges = rings.flatMap((ring) => ring.map((point, i) => [ring.at(i - 1), point]));
  const heights = rings.flat().map(([, y]) => y);
  const [low, high] = [Math.min(...heights), Math.max(...heights)];
  const even = Array.from({ length: lines }, (_, i) => low + ((high - low) * i) / lines);
  const levels = [...new Set([...heights, ...even])].sort((a, b) => a - b);
  const areas = { evenodd: 0, nonzero: 0 };
  for (let i = 1; i < levels.length; i++) {
    const y = (levels[i - 1] + levels[i]) / 2;
    const crossings = edges
      .filter(([a, b]) => a[1] < y !== b[1] < y)
      .map(([a, b]) => [a[0] + ((b[0] - a[0]) * (y - a[1])) / (b[1] - a[1]), Math.sign(b[1] - a[1])])
      .sort(([a], [b]) => a - b);
    for (let j = 1, winding = 0; j < crossings.length; j++) {
      winding += crossings[j - 1][1];
      const area = (crossings[j][0] - crossings[j - 1][0]) * (levels[i] - levels[i - 1]);
      if (winding % 2 !== 0) areas.evenodd += area;
      if (winding !== 0) areas.nonzero += area;
    }
  }
  return areas;
}

/** The area of some shapes as they give it, and as their convex pieces add up. */
export function areasOfShapes(shapes) {
  const total = (list) => list.reduce((sum, { area }) => sum + area, 0);
  return [total(shapes), total(shapes.flatMap((shape) => (shape.children.length > 0 ? shape.children : [shape])))];
}
