import { messageOf, ScreeError } from "../input/error.ts";

/** WebGPU throws nothing for invalid work: it drops the whole submission. This catches those errors, in the order of the work. */
export class ErrorWatch {
  /** Resolves once the device has given its verdict on all work so far. */
  settled = Promise.resolve();
  /** The first error that a program's own buffer has caused, until the program has been told. The world goes on. */
  refusal: ScreeError | undefined;
  private shortageCount = 0;

  constructor(
    private readonly device: GPUDevice,
    private readonly onError: (error: ScreeError) => void,
  ) {}

  /** Runs some calls of the device. What they throw is reported like any other error. */
  guard(work: () => void): void {
    const { device, shortageCount } = this;
    const report = (cause: unknown): void => {
      // Work on a buffer that could not be allocated is invalid too, and that has been dealt with.
      if (!cause || shortageCount !== this.shortageCount) return;
      const message = `The GPU could not run the engine's work (${messageOf(cause)}). Go on from a snapshot, on the CPU back end.`;
      this.onError(new ScreeError("device-error", message, { cause }));
    };
    device.pushErrorScope("internal");
    device.pushErrorScope("validation");
    try {
      work();
    } catch (cause) {
      report(cause);
    }
    this.popScope(report);
    this.popScope(report);
  }

  /** Within `guard`: runs calls that a program's own buffer may make invalid. That is no failure, and goes to `onRefusal`. */
  attempt(work: () => void, onRefusal: (cause: unknown) => void): void {
    const { shortageCount } = this;
    this.device.pushErrorScope("validation");
    try {
      work();
    } catch (cause) {
      onRefusal(cause);
    }
    this.popScope((cause) => {
      if (cause && shortageCount === this.shortageCount) onRefusal(cause);
    });
  }

  /** The same as `guard`, for calls that make buffers. `settle` hears whether there was memory for them. */
  allocate(work: () => void, settle: (shortage: GPUError | null) => void): void {
    this.guard(() => {
      this.device.pushErrorScope("out-of-memory");
      try {
        work();
      } finally {
        this.popScope((shortage) => {
          if (shortage) this.shortageCount++;
          settle(shortage);
        });
      }
    });
  }

  private popScope(hear: (error: GPUError | null) => void): void {
    // Only a lost device rejects, and that is reported elsewhere.
    const verdict = this.device.popErrorScope().catch(() => null);
    this.settled = this.settled.then(() => verdict).then(hear);
  }
}
