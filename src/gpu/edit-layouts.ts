// How the model's rows are laid out in the edits that go to the device.

import { BodyField, ColliderField, JointField, VertexField } from "../../cpu-reference/model/fields.ts";
import bodyStructs from "../../shaders/model/edit-bodies.wgsl?structs";
import colliderStructs from "../../shaders/model/edit-colliders.wgsl?structs";
import jointStructs from "../../shaders/model/edit-joints.wgsl?structs";
import vertexStructs from "../../shaders/model/edit-vertices.wgsl?structs";
import worldStructs from "../../shaders/model/edit-world.wgsl?structs";
import { layoutOf, rowCopier } from "./layout.ts";
import type { ListLayout } from "./list-writer.ts";

export const BODY_LIST: ListLayout = layoutOf(bodyStructs, "BodyEdits", ["count", "items"]);
export const COLLIDER_LIST: ListLayout = layoutOf(colliderStructs, "ColliderEdits", ["count", "items"]);
export const VERTEX_LIST: ListLayout = layoutOf(vertexStructs, "VertexEdits", ["count", "items"]);
export const JOINT_LIST: ListLayout = layoutOf(jointStructs, "JointEdits", ["count", "items"]);

/** The members that are copies of a table's fields. */
const BODY_FLOATS = {
  spin: BodyField.Spin,
  "properties.inverseMass": BodyField.InverseMass,
  "properties.inverseInertia": BodyField.InverseInertia,
  "properties.linearDamping": BodyField.LinearDamping,
  "properties.angularDamping": BodyField.AngularDamping,
  "properties.gravityScale": BodyField.GravityScale,
  "properties.timeScale": BodyField.TimeScale,
  "properties.reach": BodyField.Reach,
};
const BODY_VECTORS = {
  "pose.rotation": BodyField.Cos,
  "pose.center": BodyField.CenterX,
  velocity: BodyField.VelocityX,
};
const BODY_INTEGERS = {
  "properties.bodyType": BodyField.Type,
  "properties.maySleep": BodyField.MaySleep,
  "properties.isEnabled": BodyField.Enabled,
  "properties.reports": BodyField.Reports,
  "properties.categories": BodyField.Categories,
  "properties.id": BodyField.Id,
};
const COLLIDER_FLOATS = {
  "collider.radius": ColliderField.Radius,
  "collider.friction": ColliderField.Friction,
  "collider.staticFriction": ColliderField.StaticFriction,
  "collider.restitution": ColliderField.Restitution,
  "collider.margin": ColliderField.Margin,
  "collider.surfaceSpeed": ColliderField.SurfaceSpeed,
  "collider.innerRadius": ColliderField.InnerRadius,
  "collider.outerRadius": ColliderField.OuterRadius,
};
const COLLIDER_VECTORS = { "collider.oneWay": ColliderField.OneWayX, "collider.centroid": ColliderField.CentroidX };
const COLLIDER_INTEGERS = {
  "collider.body": ColliderField.Body,
  "collider.firstVertex": ColliderField.FirstVertex,
  "collider.vertexCount": ColliderField.VertexCount,
  "collider.renewedAt": ColliderField.RenewedAt,
  "collider.dropsAt": ColliderField.DropsAt,
  "collider.rank": ColliderField.Rank,
  "collider.flags": ColliderField.Flags,
  "collider.category": ColliderField.Category,
  "collider.mask": ColliderField.Mask,
  "collider.group": ColliderField.Group,
  "collider.fixture": ColliderField.Fixture,
};
const VERTEX_VECTORS = { "vertex.point": VertexField.X, "vertex.normal": VertexField.NormalX };

export const BODY = layoutOf(bodyStructs, "BodyEdit", [
  "pose.cell",
  "pose.offset",
  "properties.inverseMass",
  "vector",
  "point",
  "angular",
  "slot",
  "parts",
  "tick",
  "isFirst",
  "next",
]);
export const COLLIDER = layoutOf(colliderStructs, "ColliderEdit", ["slot"]);
export const VERTEX = layoutOf(vertexStructs, "VertexEdit", ["slot"]);
export const WORLD = layoutOf(worldStructs, "WorldEdit", [
  "cell",
  "offset",
  "radius",
  "impulse",
  "kind",
  "bodyCount",
  "tick",
]);

export const copyBody = rowCopier(bodyStructs, "BodyEdit", {
  floats: BODY_FLOATS,
  vectors: BODY_VECTORS,
  integers: BODY_INTEGERS,
});
export const copyCollider = rowCopier(colliderStructs, "ColliderEdit", {
  floats: COLLIDER_FLOATS,
  vectors: COLLIDER_VECTORS,
  integers: COLLIDER_INTEGERS,
});
export const copyVertex = rowCopier(vertexStructs, "VertexEdit", { vectors: VERTEX_VECTORS });

export const JOINT = layoutOf(jointStructs, "JointEdit", [
  "slot",
  "joint.cellA",
  "joint.offsetA",
  "joint.cellB",
  "joint.offsetB",
]);
export const copyJoint = rowCopier(jointStructs, "JointEdit", {
  floats: {
    "joint.referenceAngle": JointField.ReferenceAngle,
    "joint.rest": JointField.Target,
    "joint.speed": JointField.Speed,
  },
  vectors: {
    "joint.anchorA": JointField.AnchorAX,
    "joint.anchorB": JointField.AnchorBX,
    "joint.axis": JointField.AxisX,
    "joint.bounds": JointField.Lower,
    "joint.spring": JointField.Hertz,
    "joint.twistSpring": JointField.TwistHertz,
    "joint.strengths": JointField.MaxForce,
    "joint.breaksAt": JointField.BreakForce,
  },
  integers: {
    "joint.jointType": JointField.Type,
    "joint.flags": JointField.Flags,
    "joint.id": JointField.Id,
    "joint.bodyA": JointField.BodyA,
    "joint.bodyB": JointField.BodyB,
    "joint.jointA": JointField.JointA,
    "joint.jointB": JointField.JointB,
    "joint.color": JointField.Color,
  },
});
