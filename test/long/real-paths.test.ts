// Material Design Icons (Apache 2.0), Font Awesome Free (CC BY 4.0) and the Inter variable font (OFL 1.1).

import { readFileSync } from "node:fs";
import { fab } from "@fortawesome/free-brands-svg-icons";
import { far } from "@fortawesome/free-regular-svg-icons";
import { fas } from "@fortawesome/free-solid-svg-icons";
import * as material from "@mdi/js";
import { create } from "fontkit";
import { pathShapes } from "scree2d";
import { expect, test } from "vitest";
import { areasOfShapes, scanlineAreas } from "../support/scanline.ts";

const iconsOf = (pack) => [...new Map(Object.values(pack).map(({ iconName, icon }) => [iconName, icon[4]]))];

/** The contours of a variable font overlap, since they must stay apart to be interpolated. */
function glyphs() {
  const font = create(readFileSync("node_modules/@fontsource-variable/inter/files/inter-latin-wght-normal.woff2"));
  return Array.from({ length: 0x7e - 0x20 }, (_, i) => [
    String.fromCodePoint(0x21 + i),
    font.glyphForCodePoint(0x21 + i).path.toSVG(),
  ]);
}

test.for([
  ["Material Design", 7000, () => Object.entries(material).filter(([name]) => name.startsWith("mdi"))],
  ["Font Awesome", 2000, () => [fas, far, fab].flatMap(iconsOf)],
  ["Inter", 94, glyphs],
])("every path of %s is read by both rules, within 1%% of its scanline area", ([, fewest, load]) => {
  const paths = load();
  const faults = [];
  for (const [name, data] of paths) {
    for (const [fillRule, expected] of Object.entries(scanlineAreas(data))) {
      try {
        for (const area of areasOfShapes(pathShapes(data, { fillRule })))
          if (!(Math.abs(area - expected) <= 0.01 * expected))
            faults.push(`${name}, ${fillRule}: ${area} for ${expected}`);
      } catch (error) {
        faults.push(`${name}, ${fillRule}: ${error.message}`);
      }
    }
  }
  expect(paths.length).toBeGreaterThanOrEqual(fewest);
  expect(faults).toEqual([]);
});
