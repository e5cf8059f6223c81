import { BoxField, writeTightBox } from "../../cpu-reference/broad-phase/bounds.ts";
import { ContactField, PairField, type PairList } from "../../cpu-reference/broad-phase/pair-list.ts";
import { BodyField } from "../../model/body-columns.ts";
import { centerX, centerY } from "../../model/center.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import { DISABLED, DORMANT, GHOST, MOVABLE_A } from "../../model/constants.ts";
import { add, scale } from "../../model/math/vec2.ts";
import type { Model } from "../../model/model.ts";
import { BOX_LINE, CONTACT_LINE, CONTACT_PIXELS } from "../../shaders/constants.ts";
import type { Vec2 } from "../input/vec2.ts";
import type { Overlay } from "./api.ts";
import { LINE_COLORS } from "./painter.ts";

/** The overlays' lines in the world, with a path for each of LINE_COLORS. Only the CPU engine has its pairs on the host. */
export function overlayPaths(
  model: Model,
  list: PairList | undefined,
  overlays: readonly Overlay[],
  pixel: number,
): Path2D[] {
  const paths = LINE_COLORS.map(() => new Path2D());
  const line = (color: number, from: Vec2, to: Vec2): void => {
    paths[color].moveTo(from.x, from.y);
    paths[color].lineTo(to.x, to.y);
  };
  const box = new Float64Array(BoxField.Stride);
  for (let slot = 0; overlays.includes("aabbs") && slot < model.colliders.slotCount; slot++) {
    const row = model.colliders.rows.subarray(slot * ColliderField.Stride);
    if (row[ColliderField.VertexCount] === 0 || row[ColliderField.Flags] & DISABLED) continue;
    writeTightBox(model, slot, box);
    const [minX, minY, maxX, maxY] = box;
    paths[BOX_LINE].rect(minX, minY, maxX - minX, maxY - minY);
  }

  const [marksPoints, marksColors] = [overlays.includes("contacts"), overlays.includes("solverColors")];
  for (let index = 0; list && (marksPoints || marksColors) && index < list.count; index++) {
    const pair = list.pairs.subarray(index * PairField.Stride);
    if (pair[PairField.Color] >= GHOST || pair[PairField.Flags] & DORMANT) continue;
    const vectorAt = (field: ContactField): Vec2 => {
      const at = index * ContactField.Stride + field;
      return { x: list.contacts[at], y: list.contacts[at + 1] };
    };
    const centers = [pair[PairField.BodyA], pair[PairField.BodyB]].map((body) => ({
      x: centerX(model.bodies.rows, body * BodyField.Stride),
      y: centerY(model.bodies.rows, body * BodyField.Stride),
    }));
    const points = [ContactField.Anchor1X, ContactField.Anchor2X].map((field) => add(centers[1], vectorAt(field)));
    const tick = scale(vectorAt(ContactField.NormalX), (pixel * CONTACT_PIXELS) / 2);
    for (const point of marksPoints ? points : []) line(CONTACT_LINE, add(point, scale(tick, -1)), add(point, tick));
    const ends = centers.map((center, side) =>
      pair[PairField.Flags] & (MOVABLE_A << side) ? center : scale(add(points[0], points[1]), 0.5),
    );
    if (marksColors) line(pair[PairField.Color], ends[0], ends[1]);
  }
  return paths;
}
