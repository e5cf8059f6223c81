import { BodyField } from "./body-columns.ts";
import { LEFT, NO_FEATURE } from "./constants.ts";
import { withRoom } from "./math/grow.ts";
import type { Vec2 } from "./math/vec2.ts";

/** What a step has to tell of a pair of colliders or of a body. Only a solid contact has the fields after B; but see `LeaverField`. */
export const enum ReportField {
  /** BEGAN and the rest; or a plugin's own kinds. */
  Kinds,
  /** The id of the plugin that made it, or 0. */
  Source,
  /** Those of its pair. */
  Flags,
  /** Two colliders, or a body's id and 0. For a body that has LEFT, B is its slot. */
  A,
  B,
  /** The feature ids of its points, and of the last step's points that have gone. */
  Feature1,
  Feature2,
  Removed1,
  Removed2,
  NormalX,
  NormalY,
  /** In the world, as the step began, m. */
  Point1X,
  Point1Y,
  Point2X,
  Point2Y,
  Separation1,
  Separation2,
  /** Over the whole step, N·s. */
  Impulse1,
  Impulse2,
  TangentImpulse,
  /** m/s. */
  Approach1,
  Approach2,
  Stride,
}

/** Where the report of a body that has LEFT keeps its last motion. Each but Spin is the first of two fields. */
export const enum LeaverField {
  /** Its origin is the sum of these two, since one f32 is too coarse, m. */
  Base = ReportField.Point1X,
  Offset = ReportField.Point2X,
  /** As (cos, sin). */
  Rotation = ReportField.NormalX,
  /** m/s and rad/s. */
  Velocity = ReportField.Impulse1,
  Spin = ReportField.TangentImpulse,
}

/** Reports, in no particular order. The host sorts them and makes events of them. */
export class Reports {
  rows = new Float64Array(0);
  count = 0;

  /** Returns the start of the new row, which has no points. `rows` may be replaced. */
  add(kinds: number, a: number, b: number, flags = 0, source = 0): number {
    const row = this.count++ * ReportField.Stride;
    const rows = (this.rows = withRoom(this.rows, row + ReportField.Stride));
    rows[row + ReportField.Kinds] = kinds;
    rows[row + ReportField.Source] = source;
    rows[row + ReportField.Flags] = flags;
    rows[row + ReportField.A] = a;
    rows[row + ReportField.B] = b;
    rows.fill(NO_FEATURE, row + ReportField.Feature1, row + ReportField.NormalX);
    rows.fill(0, row + ReportField.NormalX, row + ReportField.Stride);
    return row;
  }

  /** Reports that a body has LEFT, as it is in the table `bodies`. */
  addLeaver(bodies: Float64Array, slot: number): void {
    const body = slot * BodyField.Stride;
    const row = this.add(LEFT, bodies[body + BodyField.Id], slot);
    const { rows } = this;
    for (let i = 0; i < 2; i++) {
      rows[row + LeaverField.Base + i] = bodies[body + BodyField.X + i];
      rows[row + LeaverField.Rotation + i] = bodies[body + BodyField.Cos + i];
      rows[row + LeaverField.Velocity + i] = bodies[body + BodyField.VelocityX + i];
    }
    rows[row + LeaverField.Spin] = bodies[body + BodyField.Spin];
  }
}

/** The contacts of a step. Their points are measured from `origin`, a value that the model's has had. */
export interface Listing {
  readonly reports: Reports;
  /** The tick after that step. */
  readonly tick: number;
  readonly origin: Vec2;
}

/** All that one step has to tell. */
export interface StepReports {
  readonly reports: Reports;
  readonly tick: number;
  readonly step: number;
  readonly origin: Vec2;
  /** See `StepPlan`. */
  readonly restartsTouches: boolean;
}
