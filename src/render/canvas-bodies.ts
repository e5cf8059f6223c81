import { BodyField } from "../../model/body-columns.ts";
import { DYNAMIC, GONE } from "../../model/constants.ts";
import type { Model } from "../../model/model.ts";
import { writeRewoundPose } from "../stores/state-array.ts";
import type { Context2D } from "./api.ts";
import { channelsOf, dimLimitOf, type Frame, paletteColor, RAMP, widthOf } from "./painter.ts";
import { pixelOf, scaleYOf } from "./view.ts";

/** Where and in what colour Canvas 2D draws each body in one frame. */
export class CanvasBodies {
  private readonly pose = new Float64Array(4);
  private readonly dimLimit: number;

  /** `values` are those of the attribute that the frame colours by. */
  constructor(
    readonly model: Model,
    readonly context: Context2D,
    readonly frame: Frame,
    private readonly values: ArrayLike<number> | undefined,
  ) {
    this.dimLimit = dimLimitOf(frame.overlays);
  }

  /**
   * Sets the context's transform to a body's frame, enlarged `size` times. Returns false instead if the body is not
   * drawn, or if all within `reach` of its origin is off the canvas.
   */
  place(body: number, reach: number, size = 1): boolean {
    const { model, pose, frame } = this;
    const { view } = frame;
    const row = body * BodyField.Stride;
    if (!model.bodies.rows[row + BodyField.Enabled] || model.activity.islands[body] === GONE) return false;
    writeRewoundPose(model.bodies.rows, row, frame.rewind, pose);
    const { x, y } = pixelOf(view, pose[0], pose[1]);
    const [scaleX, scaleY, margin] = [size * view.scale, size * scaleYOf(view), size * reach * view.scale];
    if (x < -margin || x > view.width + margin || y < -margin || y > view.height + margin) return false;
    this.context.setTransform(scaleX * pose[2], scaleY * pose[3], -scaleX * pose[3], scaleY * pose[2], x, y);
    return true;
  }

  isDimmed(body: number): boolean {
    return this.model.activity.islands[body] < this.dimLimit;
  }

  channelsOf(body: number): number[] {
    const { heat, colors } = this.frame;
    const type = this.model.bodies.rows[body * BodyField.Stride + BodyField.Type];
    const value = heat && type === DYNAMIC ? this.valueOf(body) : undefined;
    if (!heat || value === undefined) return channelsOf(colors[body] || paletteColor(body, type));
    const along = (RAMP.length - 1) * Math.max(0, Math.min(1, (value - heat.low) * heat.perUnit || 0));
    const stop = Math.min(Math.floor(along), RAMP.length - 2);
    const next = channelsOf(RAMP[stop + 1]);
    return channelsOf(RAMP[stop]).map((channel, i) => channel + (next[i] - channel) * (along - stop));
  }

  /** Nothing, if the body's value has not arrived from the device. */
  private valueOf(body: number): number | undefined {
    const { values } = this;
    const attribute = this.frame.heat?.attribute;
    if (!attribute) {
      const [{ rows }, row] = [this.model.bodies, body * BodyField.Stride];
      return Math.hypot(rows[row + BodyField.VelocityX], rows[row + BodyField.VelocityY]);
    }
    const width = widthOf(attribute);
    if (!values || body * width >= values.length) return undefined;
    if (width === 1) return values[body];
    let sum = 0;
    for (let at = body * width; at < (body + 1) * width; at++) sum += values[at] * values[at];
    return Math.sqrt(sum);
  }
}
