/** Flags that give headless Chrome WebGPU on SwiftShader, its software adapter, for computing and for a canvas. */
export const chromiumArgs: string[] = [
  "--enable-unsafe-webgpu",
  // Without these three, presenting to a canvas loses the device.
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
];
