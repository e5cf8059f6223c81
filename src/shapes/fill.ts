// The polygons that closed outlines fill, by one of SVG's two rules.

import type { Vec2 } from "../input/vec2.ts";
import { cornersOf, signedArea } from "./outline.ts";
import { type FillRuleName, polygonOf, type Region, resolveCrossings } from "./resolve-crossings.ts";
import type { Shape } from "./shape.ts";
import { sweepLine } from "./sweep-line.ts";

/**
 * The regions of outlines that neither cross nor touch; or nothing, if some do. These are most paths, and Clipper
 * would round their points and take quadratic time over a long landscape.
 */
function nestedRegions(rings: readonly Vec2[][], rule: FillRuleName): Region[] | undefined {
  const signs = rings.map((ring) => Math.sign(signedArea(ring)));
  /** The winding number in an area, and the region that the area is in if it is filled. */
  type Area = { readonly winding: number; readonly region: Region | undefined };
  const inner: Area[] = [];
  const outer: Area[] = [];
  let touches = false;
  const crossing = sweepLine(rings, ({ below, starting, isTouch }) => {
    const ring = starting.at(0)?.ring;
    if ((touches ||= isTouch) || ring === undefined || inner[ring]) return;
    const around = below && (below.winding === signs[below.ring] ? inner : outer)[below.ring];
    const winding = (around?.winding ?? 0) + signs[ring];
    const isFilled = (rule === "evenodd" ? winding % 2 : winding) !== 0;
    outer[ring] = around ?? { winding: 0, region: undefined };
    inner[ring] = { winding, region: isFilled ? (around?.region ?? [rings[ring]]) : undefined };
  });
  if (crossing || touches) return undefined;
  rings.forEach((ring, i) => inner[i].region ?? outer[i].region?.push(ring));
  return rings.flatMap((_, i) => (inner[i].region && !outer[i].region ? [inner[i].region] : []));
}

/** A polygon for each filled region. The outlines may cross and touch in any way. */
export function fill(outlines: readonly Vec2[][], rule: FillRuleName): Shape[] {
  const rings = outlines.map(cornersOf);
  return nestedRegions(rings, rule)?.map(polygonOf) ?? resolveCrossings(rings, rule);
}
