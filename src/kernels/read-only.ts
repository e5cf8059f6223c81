// What a kernel can only read.

import { isContactStage, type Stage } from "../../model/kernel.ts";
import { ScreeError } from "../input/error.ts";

const FIXED_OF_BODY = ["index", "mass", "inertia", "load"];
const FIXED_OF_CONTACT = ["normal", "point", "approachSpeed"];
const BODY_REMEDY =
  'Change a body in a kernel of createKernel. A "postSolve" kernel can tell that one which, by adding to an attribute';
const REMEDIES: Readonly<Record<string, string>> = {
  body: "Keep a value of your own in a variable or an attribute, and set a mass or an inertia on the body's handle",
  bodyA: BODY_REMEDY,
  bodyB: BODY_REMEDY,
  contact: 'Only a "preSolve" kernel writes to a contact, and only enabled, friction, restitution and surfaceSpeed',
  params: "Copy it to a variable, or assign kernel.params between steps",
  buffers: "Write to an attribute, or call kernel.setBuffer between steps",
  time: "Copy it to a variable",
};

/**
 * Whether a write to a member of one of the names that WGSL is given, or with no `member` to all of it, would be lost.
 * The compiler itself refuses a write to `params` or to a buffer.
 */
export function isReadOnly(stage: Stage, name: string, member = ""): boolean {
  if (name === "time") return true;
  if (!isContactStage(stage)) return name === "body" && FIXED_OF_BODY.includes(member);
  if (name === "contact") return stage === "postSolve" || FIXED_OF_CONTACT.includes(member);
  return name === "bodyA" || name === "bodyB";
}

/** `writer` is the code that writes, and `path` is as the manual has it: `body.mass`. */
export function readOnlyError(writer: string, path: string, cause?: unknown): ScreeError {
  const message = `${writer} writes to ${path}, which is read-only. ${REMEDIES[path.split(".")[0]]}.`;
  return new ScreeError("invalid-argument", message, { cause });
}
