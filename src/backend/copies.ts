import type { Observation } from "../api/composites.ts";

/** The members of all copies, copy by copy. Each is its slot and then the low 32 bits of its id. */
export interface CopyMembers {
  readonly bodies: Uint32Array<ArrayBuffer>;
  readonly joints: Uint32Array<ArrayBuffer>;
  readonly motors: Uint32Array<ArrayBuffer>;
}

/** A device's part in copies. */
export interface CopiesDriver {
  /** For the calls that follow. Its lists keep their lengths, and are not changed afterwards. */
  members: CopyMembers;
  readonly buffers: Observation<GPUBuffer>;
  /** It throws for a buffer that it cannot take. */
  setMotorSpeeds(speeds: Float32Array<ArrayBuffer> | GPUBuffer, name: string): void;
  /** Nothing, if the steps before it could not be taken. */
  observe(): Promise<Observation | undefined>;
  /** Brings `buffers` up to date, if the program has them. */
  refresh(): void;
  destroy(): void;
}
