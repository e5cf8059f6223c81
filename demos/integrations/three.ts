import { box, createWorld } from "scree2d";
import { color, Fn, hash, instanceIndex, ivec2, mix, normalLocal, positionLocal, textureLoad, vec3 } from "three/tsl";
import * as THREE from "three/webgpu";
import { addDrum } from "./drum.ts";

/** Bodies to a row of the texture that three.js reads them from. The world's buffer is to have whole rows. */
const ROW = 16;
const CAPACITY = 26 * ROW;

async function start(canvas: HTMLCanvasElement): Promise<void> {
  const world = await createWorld({ backend: "gpu", readBack: false, capacity: { bodies: CAPACITY } });
  const { device } = world.gpu!;
  const { count, indices } = addDrum(world, box(0.5, 0.5));

  // A texture is what three.js takes from outside. Each texel is a body's x, y, cos and sin.
  const size = [ROW, CAPACITY / ROW];
  const poses = device.createTexture({
    size,
    format: "rgba32float",
    usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
  });
  const map = Object.assign(new THREE.ExternalTexture(poses), {
    type: THREE.FloatType,
    minFilter: THREE.NearestFilter,
    magFilter: THREE.NearestFilter,
  });
  const material = new THREE.MeshLambertNodeMaterial();
  material.colorNode = mix(color(0x2fa7a0), color(0xf7a35c), instanceIndex.toFloat().div(count)).mul(
    mix(0.45, 1, hash(instanceIndex)),
  );
  material.positionNode = Fn(() => {
    const body = instanceIndex.add(indices[0]).toInt();
    const pose = textureLoad(map, ivec2(body.mod(ROW), body.div(ROW)));
    const turned = ({ x, y, z }: THREE.Node<"vec3">) =>
      vec3(x.mul(pose.z).sub(y.mul(pose.w)), x.mul(pose.w).add(y.mul(pose.z)), z);
    normalLocal.assign(turned(normalLocal));
    return turned(positionLocal).add(vec3(pose.xy, hash(instanceIndex).mul(0.6)));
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
    encoder.copyBufferToTexture({ buffer: world.gpu!.transforms, bytesPerRow: 16 * ROW }, { texture: poses }, size);
    device.queue.submit([encoder.finish()]);
    renderer.render(scene, camera);
  });
}

start(document.querySelector("canvas")!).catch((error: Error) => {
  document.getElementById("status")!.textContent = `This page needs WebGPU. ${error.message}`;
});
