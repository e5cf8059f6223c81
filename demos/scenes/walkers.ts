import { box, type Copies, type World } from "scree2d";
import { type Random, seededRandom } from "../../scenes/random.ts";
import { createWalker, WALKER_BODIES, WALKER_MOTORS } from "../../scenes/walker.ts";
import { at, blend, type Demo } from "../stage/demo.ts";

const TRIAL_STEPS = 300;
/** A motor chases an angle that swings. Its genes are the swing's hertz, size, phase and middle, each from 0 to 1. */
const GENES = 4 * WALKER_MOTORS;
const POLICY = `
  @group(0) @binding(0) var<uniform> seconds: f32;
  @group(0) @binding(1) var<storage> genes: array<vec4f>;
  @group(0) @binding(2) var<storage> joints: array<vec4f>;
  @group(0) @binding(3) var<storage, read_write> speeds: array<f32>;

  @compute @workgroup_size(64)
  fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&speeds) { return; }
    let own = genes[id.x];
    let hertz = 0.5 + 2 * genes[id.x - id.x % ${WALKER_MOTORS}].x;
    let goal = own.y * sin(6.2832 * (hertz * seconds + own.z)) + 2 * own.w - 1;
    speeds[id.x] = clamp(12 * (goal - joints[id.x].x), -9, 9);
  }`;

/** Sets every motor, for the step that starts so many seconds into the trial. */
type Policy = (genes: Float32Array<ArrayBuffer>, seconds: number) => void;

function policyOnCpu(copies: Copies): Policy {
  const joints = Array.from({ length: copies.count }, (_, copy) => copies.at(copy).joints).flat();
  return (genes, seconds) => {
    const speeds = joints.map((joint, i) => {
      const hertz = 0.5 + 2 * genes[4 * (i - (i % WALKER_MOTORS))];
      const goal =
        genes[4 * i + 1] * Math.sin(6.2832 * (hertz * seconds + genes[4 * i + 2])) + 2 * genes[4 * i + 3] - 1;
      return Math.max(-9, Math.min(12 * (goal - (joint.type === "revolute" ? joint.angle : 0)), 9));
    });
    copies.setMotorSpeeds(speeds);
  };
}

/** The joints' angles never leave the device, and nor do the speeds. */
function policyOnGpu({ device }: NonNullable<World["gpu"]>, copies: Copies): Policy {
  const motors = copies.count * WALKER_MOTORS;
  const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST;
  const [clock, pool, speeds] = [4, 16 * motors, 4 * motors].map((size) => device.createBuffer({ size, usage }));
  const module = device.createShaderModule({ code: POLICY });
  const pipeline = device.createComputePipeline({ layout: "auto", compute: { module } });
  const entries = [clock, pool, copies.gpu!.joints, speeds].map((buffer, binding) => ({
    binding,
    resource: { buffer },
  }));
  const group = device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
  return (genes, seconds) => {
    if (seconds === 0) device.queue.writeBuffer(pool, 0, genes);
    device.queue.writeBuffer(clock, 0, Float32Array.of(seconds));
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, group);
    pass.dispatchWorkgroups(Math.ceil(motors / 64));
    pass.end();
    device.queue.submit([encoder.finish()]);
    copies.setMotorSpeeds(speeds);
  };
}

/** Children of the best tenth, with motors from two parents. The very best lives on as the last copy, which is drawn on top. */
function breed(genes: Float32Array, ranked: number[], random: Random) {
  const parent = (): number => ranked[Math.floor((random() ** 2 * ranked.length) / 10)];
  const next = new Float32Array(genes.length);
  for (let copy = 0; copy < ranked.length; copy++) {
    const [parents, spread] = [[parent(), parent()], 0.3 * random() ** 2];
    for (let i = 0; i < GENES; i++) {
      const gene = genes[parents[i < GENES / 2 ? 0 : 1] * GENES + i] + random(-spread, spread);
      next[copy * GENES + i] = Math.max(0, Math.min(gene, 1));
    }
  }
  next.set(genes.subarray(ranked[0] * GENES, (ranked[0] + 1) * GENES), next.length - GENES);
  return next;
}

export const walkers: Demo = {
  title: "Walkers",
  hint: "Every five seconds the walkers that got furthest have children. The best so far is gold.",
  options: { allowSleep: false, readBack: false },
  counts: { modest: 1000, gpu: 10_000, most: 50_000 },
  setUp({ world, renderer, count, onDraw, report }) {
    const random = seededRandom(1);
    const ground = world.createBody({ type: "static", shape: box(200, 2), position: at(0, -1), friction: 0.9 });
    const copies = world.replicate(createWalker(world), Math.ceil(count / WALKER_BODIES));
    const policy = world.gpu ? policyOnGpu(world.gpu, copies) : policyOnCpu(copies);
    const { bodies: champion } = copies.at(copies.count - 1);
    const shadeOf = (slot: number): number => Math.floor((slot - ground.index - 1) / WALKER_BODIES) / copies.count;
    const slots = Array.from({ length: world.slotCount }, (_, slot) => slot).slice(ground.index + 1);
    renderer.setColors(
      slots.map((slot) => blend([0x22324f, 0x2b5c8a, 0x2fa7a0], shadeOf(slot) ** 4)),
      slots,
    );
    renderer.setColors(
      0xffcc55,
      champion.map(({ index }) => index),
    );
    renderer.overlays = [];
    world.track([champion[0]]);

    let genes = Float32Array.from({ length: copies.count * GENES }, () => random());
    let [step, generation, record] = [0, 1, 0];
    const judge = async (): Promise<void> => {
      const { transforms } = await copies.observe();
      // One that has rolled over gets no credit.
      const scores = Array.from({ length: copies.count }, (_, copy) => {
        const [x, , cos] = transforms.subarray(4 * WALKER_BODIES * copy);
        return cos > 0.5 ? x : 0;
      });
      const ranked = [...scores.keys()].sort((a, b) => scores[b] - scores[a]);
      genes = breed(genes, ranked, random);
      copies.reset();
      [step, generation, record] = [0, generation + 1, scores[ranked[0]]];
    };
    world.on("beforeStep", ({ dt }) => {
      // The scene may be left while the observation is on its way.
      if (step === TRIAL_STEPS) judge().catch((error: unknown) => copies.destroyed || reportError(error));
      policy(genes, dt * step++);
      const { x, y } = renderer.camera.center;
      renderer.camera = { center: at(x + 0.05 * (Math.max(0, 0.7 * champion[0].position.x) - x), y) };
      report(`${copies.count.toLocaleString("en")} walkers, generation ${generation}, record ${record.toFixed(1)} m`);
    });

    onDraw((context, pixel) => {
      Object.assign(context, { fillStyle: "#ffcc55", font: "13px system-ui", textAlign: "center" });
      if (record > 0) context.fillRect(record - pixel, 0, 2 * pixel, 2.5);
      context.scale(pixel, -pixel);
      context.fillStyle = "#e6e9ef";
      for (let x = -20; x <= 60; x += 2) context.fillText(`${x} m`, x / pixel, 24);
    });
    return { min: at(-8, -1.5), max: at(8, 4) };
  },
};
