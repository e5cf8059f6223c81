import { blend, SUNSET } from "./demo.ts";
import type { Pane } from "./pane.ts";

/** Colours each body by how far it is from its twin, and sums that up. The worlds are at the same step. */
export function showDifference([first, second]: readonly Pane[]): string {
  const [a, b] = [first.world.transforms, second.world.transforms];
  const gaps = Array.from({ length: a.length / 4 }, (_, i) =>
    Math.hypot(a[4 * i] - b[4 * i], a[4 * i + 1] - b[4 * i + 1]),
  );
  const colors = gaps.map((gap, i) => (i === 0 ? -1 : blend(SUNSET, (Math.log10(gap) + 6) / 5)));
  for (const { renderer } of [first, second]) renderer.setColors(colors);
  gaps.sort((x, y) => x - y);
  const [median, worst] = [gaps[gaps.length >> 1], gaps.at(-1)!].map((gap) => (1000 * gap).toPrecision(2));
  return `Twins are ${median} mm apart in the median, and ${Number(worst)} mm at most`;
}
