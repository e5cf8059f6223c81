import { type BodyBatch, box, createWorld, type World } from "scree2d";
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

interface Blocks {
  mesh: THREE.Mesh;
  update: () => void;
}

const GEOMETRY = new THREE.BoxGeometry(0.48, 0.48, 1.5);

function tintedMaterial(count: number): THREE.MeshLambertNodeMaterial {
  const tint = mix(color(0x2fa7a0), color(0xf7a35c), instanceIndex.toFloat().div(count));
  return Object.assign(new THREE.MeshLambertNodeMaterial(), { colorNode: tint.mul(mix(0.45, 1, hash(instanceIndex))) });
}

/** On the GPU, the vertex shader places each block from the world's own buffers. */
function blocksOnDevice(world: World, { count, indices }: BodyBatch): Blocks {
  const { device } = world.gpu!;
  const poses = bodyTexture(device, "rgba32float");
  const moves = bodyTexture(device, "rgba32float");
  const info = bodyTexture(device, "rg32uint");
  // How much of the last step to take back.
  const rewind = uniform(0);
  const material = tintedMaterial(count);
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
  return {
    mesh: Object.assign(new THREE.Mesh(GEOMETRY, material), { count }),
    update() {
      const encoder = device.createCommandEncoder();
      const gpu = world.gpu!;
      poses.fill(encoder, gpu.transforms);
      moves.fill(encoder, gpu.moves);
      info.fill(encoder, gpu.info);
      rewind.value = 1 - world.alpha;
      device.queue.submit([encoder.finish()]);
    },
  };
}

/** Without WebGPU, three.js draws with WebGL, from a matrix for each block. */
function blocksOnHost(world: World, batch: BodyBatch): Blocks {
  const mesh = new THREE.InstancedMesh(GEOMETRY, tintedMaterial(batch.count), batch.count);
  const matrix = new THREE.Matrix4();
  return {
    mesh,
    update() {
      batch.indices.forEach((index, i) => {
        const [x, y, cos, sin] = world.transforms.subarray(4 * index);
        matrix.makeRotationZ(Math.atan2(sin, cos)).setPosition(x, y, (i % 7) / 12);
        mesh.setMatrixAt(i, batch.at(i).enabled ? matrix : matrix.makeScale(0, 0, 0));
      });
      mesh.instanceMatrix.needsUpdate = true;
    },
  };
}

async function start(canvas: HTMLCanvasElement): Promise<string> {
  const options = { readBack: false, capacity: { bodies: CAPACITY } };
  // A software adapter will do here, which "auto" would pass over.
  const world = await createWorld({ ...options, backend: "gpu" }).catch(() => createWorld(options));
  const { device } = world;
  const batch = addDrum(world, box(0.5, 0.5));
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

  const blocks = (device ? blocksOnDevice : blocksOnHost)(world, batch);
  blocks.mesh.frustumCulled = false;
  const sun = new THREE.DirectionalLight(0xffffff, 2.5);
  sun.position.set(3, 8, 6);
  const scene = new THREE.Scene().add(blocks.mesh, sun, new THREE.AmbientLight(0xffffff, 0.5));
  scene.background = new THREE.Color(0x14181f);
  const camera = new THREE.PerspectiveCamera(45);
  const renderer = new THREE.WebGPURenderer({ canvas, device, forceWebGL: !device, antialias: true });
  new ResizeObserver(() => {
    camera.aspect = canvas.clientWidth / canvas.clientHeight;
    camera.position.set(8, 6, 20).divideScalar(Math.min(1, camera.aspect));
    camera.lookAt(0, -1, 0);
    camera.updateProjectionMatrix();
    renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
  }).observe(canvas);

  let last = performance.now();
  await renderer.setAnimationLoop((now) => {
    world.advance(Math.max(0, Math.min(now - last, 20)) / 1000);
    last = now;
    blocks.update();
    renderer.render(scene, camera);
  });
  return device
    ? "One device, and no read-back: three.js draws from the world's own buffers."
    : "There is no WebGPU here, so the world is on the CPU, and three.js draws it with WebGL.";
}

void start(document.querySelector("canvas")!)
  .catch((error: Error) => `This browser cannot draw in 3D: ${error.message}`)
  .then((text) => (document.getElementById("status")!.textContent = text));
