import { BodyField } from "../../model/body-columns.ts";
import { LEFT } from "../../model/constants.ts";
import { subtract, type Vec2 } from "../../model/math/vec2.ts";
import { LeaverField, ReportField } from "../../model/reports.ts";
import type { WorldEvents } from "../api/events.ts";
import type { StepEvents } from "./step-events.ts";

/** The bodies that left the world in one step, in the order of their ids, and the motion that each left with. */
export class Leavers {
  readonly ids: readonly number[];
  private readonly starts: readonly number[];
  private readonly shift: Vec2;

  /** Places are given from `origin`, which may have been shifted since the step. */
  constructor(
    private readonly events: StepEvents,
    private readonly origin: Vec2,
  ) {
    const subjects = events.subjectsOf(LEFT);
    this.ids = Object.freeze(subjects.map(({ id }) => id));
    this.starts = subjects.map(({ row }) => row);
    this.shift = subtract(origin, events.origin);
  }

  /** Writes the motion of the body at `place` in the list to a body's row, which starts at `body`. */
  write(place: number, bodies: Float64Array, body: number): void {
    const { rows } = this.events;
    const row = this.starts[place];
    for (let i = 0; i < 2; i++) {
      const base = rows[row + LeaverField.Base + i] - (i === 0 ? this.shift.x : this.shift.y);
      bodies[body + BodyField.X + i] = base + rows[row + LeaverField.Offset + i];
      bodies[body + BodyField.Cos + i] = rows[row + LeaverField.Rotation + i];
      bodies[body + BodyField.VelocityX + i] = rows[row + LeaverField.Velocity + i];
    }
    bodies[body + BodyField.Spin] = rows[row + LeaverField.Spin];
  }

  /** `follow` fills the event's transforms. It is for just before the event is heard, since an earlier handler may shift the origin. */
  toEvent(): { event: WorldEvents["leave"]; follow: (origin: Vec2) => void } {
    const { ids, starts, events } = this;
    const indices = Uint32Array.from(starts, (row) => events.rows[row + ReportField.B]);
    const poses = new Float64Array(4 * ids.length);
    const transforms = new Float32Array(4 * ids.length);
    const velocities = new Float32Array(4 * ids.length);
    const body = new Float64Array(BodyField.Stride);
    for (let place = 0; place < ids.length; place++) {
      this.write(place, body, 0);
      for (let i = 0; i < 4; i++) poses[4 * place + i] = body[BodyField.X + i];
      for (let i = 0; i < 3; i++) velocities[4 * place + i] = body[BodyField.VelocityX + i];
    }
    const follow = (origin: Vec2): void => {
      const { x, y } = subtract(origin, this.origin);
      const shift = [x, y, 0, 0];
      for (let i = 0; i < poses.length; i++) transforms[i] = poses[i] - shift[i % 4];
    };
    return { event: { step: events.step, ids, indices, transforms, velocities }, follow };
  }
}
