import fc from "fast-check";
import { pathShapes } from "scree2d";
import { test } from "vitest";
import { runs } from "../support/properties.ts";
import { areasOfShapes, scanlineAreas } from "../support/scanline.ts";
import { expectNear } from "../support/worlds.ts";

// On a coarse grid, corners and edges often coincide. Tenths are not exact, so there they all but coincide.
test.for([
  ["a coarse grid", 6, 1],
  ["a coarse grid of tenths", 6, 0.1],
  ["a fine grid", 1000, 0.013],
])("scribbles on %s fill the area that scanlines find, by both rules", ([, max, cell]) => {
  const coordinate = fc.integer({ min: 0, max }).map((i) => i * cell);
  const subpath = fc.array(fc.tuple(coordinate, coordinate), { minLength: 3, maxLength: 12, size: "max" });
  const size = max * cell;
  const property = fc.property(fc.array(subpath, { minLength: 1, maxLength: 4 }), (subpaths) => {
    // The triangle sees to it that something is drawn.
    const data = `${subpaths.map((points) => `M${points.join(" ")}z`).join("")}M${-size} 0h${size / 2}v${size / 2}z`;
    for (const [fillRule, expected] of Object.entries(scanlineAreas(data, 1000)))
      for (const area of areasOfShapes(pathShapes(data, { fillRule }))) expectNear(area, expected, 2e-4 * size * size);
  });
  fc.assert(property, runs(150));
});

test("a hole stays a hole where two scans both take it for an outline", () => {
  const subpaths = [
    [6, 3, 0, 4, 0, 0],
    [5, 0, 1, 2, 6, 4, 4, 4],
    [0, 5, 3, 2, 5, 4, 4, 0, 6, 5, 4, 3],
  ];
  const data = `${subpaths.map((numbers) => `M${numbers.map((i) => i * 0.1).join(" ")}z`).join("")}M${-6 * 0.1} 0h0.3v0.3z`;
  const { nonzero } = scanlineAreas(data, 1000);
  for (const area of areasOfShapes(pathShapes(data, { fillRule: "nonzero" }))) expectNear(area, nonzero, 7e-5);
});
