// The horde's sprites. Each is drawn in a square from -1 to 1, with y down.

import type { SpriteFrame, Sprites } from "scree2d/render";
import { BLADES, HERO_RADIUS, KINDS, Look, Pose, SHOT_RADIUS } from "../../scenes/horde.ts";
import { at } from "./demo.ts";

type Pen = OffscreenCanvasRenderingContext2D;
const INK = "#10131a";

/** Fills an SVG path, and outlines it unless it is a detail. */
function shape(pen: Pen, color: string, path: string, isOutlined = true): void {
  Object.assign(pen, { fillStyle: color, strokeStyle: INK, lineWidth: 0.16, lineJoin: "round" });
  if (isOutlined) pen.stroke(new Path2D(path));
  pen.fill(new Path2D(path));
}

const oval = (x: number, y: number, rx: number, ry = rx): string =>
  `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0z`;

function eyes(pen: Pen, color: string, y: number, apart: number, size: number): void {
  shape(pen, color, oval(-apart, y, size) + oval(apart, y, size), false);
}

function slime(pen: Pen, stride: number): void {
  const [wide, top] = stride ? [0.88, -0.95] : [0.76, -1.3];
  shape(
    pen,
    stride ? "#4fae62" : "#58bb6b",
    `M${-wide} .55C${-wide} ${top} ${wide} ${top} ${wide} .55Q0 .95 ${-wide} .55`,
  );
  shape(pen, "#b5f0b0", oval(-0.25, stride ? -0.25 : -0.45, 0.18, 0.11), false);
  eyes(pen, INK, 0.18, 0.28, 0.13);
}

function bat(pen: Pen, stride: number): void {
  const tip = stride ? -0.7 : 0.45;
  shape(pen, "#7d55c7", `M0 -.3L.92 ${tip}L.7 .35L0 .4L-.7 .35L-.92 ${tip}z`);
  shape(pen, "#a982ee", `${oval(0, 0.05, 0.42, 0.5)}M-.4 -.1L-.35 -.75L0 -.3L.35 -.75L.4 -.1z`);
  eyes(pen, "#ffe36b", -0.02, 0.18, 0.11);
}

function ogre(pen: Pen, stride: number): void {
  pen.rotate(stride ? 0.1 : -0.1);
  shape(pen, "#f5e9cf", "M-.6 -.2L-.72 -.85L-.2 -.5M.6 -.2L.72 -.85L.2 -.5");
  shape(pen, "#d9534f", oval(0, 0.12, 0.76, 0.7));
  shape(pen, "#ffe36b", "M-.52 -.22L-.1 0L-.45 .1M.52 -.22L.1 0L.45 .1", false);
  shape(pen, INK, "M-.42 .33H.42Q0 .85 -.42 .33", false);
  shape(pen, "#fff", "M-.35 .5L-.27 .2L-.15 .55M.35 .5L.27 .2L.15 .55", false);
}

function hero(pen: Pen): void {
  shape(pen, "#3f7fe0", "M-.35 0L-.62 .88H.62L.35 0z");
  shape(pen, "#ffd9b0", oval(0, 0, 0.38));
  shape(pen, "#fff", "M-.36 .12H.36L0 .72z", false);
  shape(pen, "#5ea2ff", "M-.72 -.14L-.3 -.34L.12 -.92L.34 -.34L.72 -.14z");
  eyes(pen, INK, 0.01, 0.15, 0.06);
}

/** In metres, with y up, so that it lies on the fixtures. They turn clockwise, and each has a trail. */
function blades(pen: Pen): void {
  const { count, from, to, radius } = BLADES;
  pen.scale(1 / (to + 2 * radius), -1 / (to + 2 * radius));
  for (let i = 0; i < count; i++, pen.rotate((2 * Math.PI) / count)) {
    const trail = pen.createConicGradient(0, 0, 0);
    trail.addColorStop(0, "#9fdcff90");
    trail.addColorStop(0.2, "#9fdcff00");
    Object.assign(pen, { strokeStyle: trail, lineWidth: to - from });
    pen.beginPath();
    pen.arc(0, 0, (from + to) / 2 + radius, 0, 1.3);
    pen.stroke();
    shape(
      pen,
      "#eef6ff",
      `M${from + 0.3} ${-radius}H${to - 0.2}L${to + radius} 0L${to - 0.2} ${radius}H${from + 0.3}z`,
    );
    shape(pen, "#f2c14e", `M${from - radius} -.07h.36v-.25h.14v.64h-.14v-.25h-.36z`);
  }
}

function shot(pen: Pen): void {
  shape(pen, "#ff7a3070", `M0 -.36L-1 0L0 .36z${oval(0, 0, 0.42)}`, false);
  shape(pen, "#ffb13d", `M0 .24L-.7 0L0 -.24z${oval(0, 0, 0.28)}`, false);
  shape(pen, "#fff6d8", oval(0.03, 0, 0.17), false);
}

function burst(pen: Pen): void {
  const points = Array.from({ length: 14 }, (_, i) => {
    const [angle, reach] = [(Math.PI * i) / 7, i % 2 ? 0.42 : 0.98];
    return `${reach * Math.cos(angle)} ${reach * Math.sin(angle)}`;
  });
  shape(pen, "#ffb13d", `M${points.join("L")}z`, false);
  shape(pen, "#fff6d8", oval(0, 0, 0.33), false);
}

function whiten(pen: Pen): void {
  Object.assign(pen, { globalCompositeOperation: "source-atop", fillStyle: "#ffffffc0" });
  pen.fillRect(-1, -1, 2, 2);
}

/** The frames are those of `Look`. */
export function drawAtlas(): Pick<Sprites, "image" | "frames"> {
  const image = new OffscreenCanvas(1024, 256);
  const pen = image.getContext("2d")!;
  const frames: SpriteFrame[] = [];
  let x = 0;
  /** The frame is `pixels` across, and reaches `reach` m from its body's origin. */
  const add = (look: number, pixels: number, reach: number, draw: (pen: Pen) => void): void => {
    pen.save();
    pen.setTransform(pixels / 2, 0, 0, pixels / 2, x + pixels / 2, pixels / 2);
    draw(pen);
    pen.restore();
    frames[look] = { x, y: 0, width: pixels, height: pixels, box: { min: at(-reach, -reach), max: at(reach, reach) } };
    x += pixels + 2;
  };
  add(Look.Hero, 64, 1.5 * HERO_RADIUS, hero);
  add(Look.Blades, 224, BLADES.to + 2 * BLADES.radius, blades);
  add(Look.Shot, 64, 3.6 * SHOT_RADIUS, shot);
  add(Look.Grass, 32, 0.5, () => shape(pen, "#24382f", "M-.6 .6L-.9 -.3L-.25 .3L0 -.8L.25 .3L.9 -.4L.6 .6z", false));
  add(Look.Bones, 32, 0.5, () => {
    shape(pen, "#3c4452", `${oval(0, -0.15, 0.65, 0.58)}M-.35 .2v.5h.7v-.5z`, false);
    eyes(pen, INK, -0.08, 0.27, 0.17);
  });
  [slime, bat, ogre].forEach((draw, kind) => {
    const { radius } = KINDS[kind];
    const pose = (number: number, drawPose: (pen: Pen) => void): void =>
      add(Look.FirstEnemy + Pose.Count * kind + number, radius > 0.4 ? 48 : 28, radius + 0.12, drawPose);
    for (const stride of [0, 1]) pose(stride, () => draw(pen, stride));
    pose(Pose.Hurt, () => (draw(pen, 0), whiten(pen)));
    pose(Pose.Dying, burst);
  });
  return { image, frames };
}
