/** Why a call failed. Codes are stable; messages may be reworded. */
export type ScreeErrorCode =
  | "invalid-argument"
  | "unknown-option"
  | "invalid-shape"
  | "invalid-snapshot"
  | "destroyed"
  | "locked"
  | "no-adapter"
  | "limit-exceeded"
  | "device-lost"
  | "device-error";

/** The only error that the engine throws. A call that throws one has changed nothing. */
export class ScreeError extends Error {
  override readonly name = "ScreeError";
  readonly code: ScreeErrorCode;

  constructor(code: ScreeErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** The text of anything that was thrown, or of a `GPUError`, which is no `Error`. */
export function messageOf(thrown: unknown): string {
  return String((thrown as Partial<Error> | undefined)?.message ?? thrown);
}
