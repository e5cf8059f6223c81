import { box, createWorld } from "scree2d";
import {
  color,
  Fn,
  hash,
  instanceIndex,
  ivec2,
  mix,
  normalLocal,
  positionLocal,
  textureLoad,
  uniform,
  vec3,
} from "three/tsl";
import * as THREE from "three/webgpu";
import { addDrum } from "./drum.ts";

/** Bodies to a row of the textures that three.js reads them from. The world's buffers are to have whole rows. */
const ROW = 32;
const CAPACITY = 13 * ROW;
/** Among the flags of `world.gpu.info`. */
const ENABLED = 2;
/** Every so many steps, so many blocks vanish, or come back. */
const BLINK_STEPS = 120;
const BLINK_COUNT = 60;

/** A texture is what three.js takes from outside. This one has a texel of 8 or 16 bytes for each body. */
function bodyTexture(device: GPUDevice, format: "rg32uint" | "rgba32float") {
  const size = [ROW, CAPACITY / ROW];
  const isFloat = format === "rgba32float";
  const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
  const texture = device.createTexture({ size, format, usage });
  const map = Object.assign(new THREE.ExternalTexture(texture), {
    type: isFloat ? THREE.FloatType : THREE.UnsignedIntType,
    minFilter: THREE.NearestFilter,
    magFilter: THREE.NearestFilter,
  });
  return {
    at: (body: THREE.Node<"int">) => textureLoad(map, ivec2(body.mod(ROW), body.div(ROW))),
    fill: (encoder: GPUCommandEncoder, buffer: GPUBuffer) =>
      encoder.copyBufferToTexture({ buffer, bytesPerRow: (isFloat ? 16 : 8) * ROW }, { texture }, size),
  };
}

async function start(canvas: HTMLCanvasElement): Promise<void> {
  const world = await createWorld({ backend: "gpu", readBack: false, capacity: { bodies: CAPACITY } });
  const { device } = world.gpu!;
  const batch = addDrum(world, box(0.5, 0.5));
  const { count, indices } = batch;
  world.on("beforeStep", () => {
    if (world.stepCount === 0 || world.stepCount % BLINK_STEPS !== 0) return;
    for (let i = 0; i < BLINK_COUNT; i++) {
      const block = batch.at(i);
      block.enabled = !block.enabled;
      if (!block.enabled) continue;
      // Others have taken its place, so it drops in from the top.
      block.position = { x: 0.55 * ((i % 12) - 5.5), y: 2.4 + 0.55 * Math.floor(i / 12) };
      block.angle = 0;
      block.linearVelocity = { x: 0, y: 0 };
    }
  });

  const poses = bodyTexture(device, "rgba32float");
  const moves = bodyTexture(device, "rgba32float");
  const info = bodyTexture(device, "rg32uint");
  // How much of the last step to take back.
  const rewind = uniform(0);
  const material = new THREE.MeshLambertNodeMaterial();
  material.colorNode = mix(color(0x2fa7a0), color(0xf7a35c), instanceIndex.toFloat().div(count)).mul(
    mix(0.45, 1, hash(instanceIndex)),
  );
  material.positionNode = Fn(() => {
    const body = instanceIndex.add(indices[0]).toInt();
    // x, y, cos and sin; and the last step's dx, dy and turn.
    const pose = poses.at(body);
    const back = moves.at(body).mul(rewind.negate());
    const angle = pose.w.atan(pose.z).add(back.z);
    const [cos, sin] = [angle.cos(), angle.sin()];
    const turned = ({ x, y, z }: THREE.Node<"vec3">) => vec3(x.mul(cos).sub(y.mul(sin)), x.mul(sin).add(y.mul(cos)), z);
    normalLocal.assign(turned(normalLocal));
    // A disabled body shrinks to a point.
    const size = info.at(body).x.toUint().bitAnd(ENABLED).toFloat().sign();
    return turned(positionLocal)
      .mul(size)
      .add(vec3(pose.xy.add(back.xy), hash(instanceIndex).mul(0.6)));
  })();
  const blocks = Object.assign(new THREE.Mesh(new THREE.BoxGeometry(0.48, 0.48, 1.5), material), {
    count,
    frustumCulled: false,
  });

  const sun = new THREE.DirectionalLight(0xffffff, 2.5);
  sun.position.set(3, 8, 6);
  const scene = new THREE.Scene().add(blocks, sun, new THREE.AmbientLight(0xffffff, 0.5));
  scene.background = new THREE.Color(0x14181f);
  const camera = new THREE.PerspectiveCamera(45, canvas.clientWidth / canvas.clientHeight);
  camera.position.set(8, 6, 20).divideScalar(Math.min(1, camera.aspect));
  camera.lookAt(0, -1, 0);
  const renderer = new THREE.WebGPURenderer({ canvas, device, antialias: true });
  renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);

  let last = performance.now();
  await renderer.setAnimationLoop((now) => {
    world.advance(Math.max(0, Math.min(now - last, 20)) / 1000);
    last = now;
    const encoder = device.createCommandEncoder();
    const gpu = world.gpu!;
    poses.fill(encoder, gpu.transforms);
    moves.fill(encoder, gpu.moves);
    info.fill(encoder, gpu.info);
    rewind.value = 1 - world.alpha;
    device.queue.submit([encoder.finish()]);
    renderer.render(scene, camera);
  });
}

start(document.querySelector("canvas")!).catch((error: Error) => {
  document.getElementById("status")!.textContent = `This page needs WebGPU. ${error.message}`;
});
