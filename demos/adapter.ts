/** The fastest adapter that the browser has, with its name, and whether it is a program on the CPU. */
export async function findAdapter() {
  const { gpu } = navigator as Partial<Navigator>;
  const adapter = await gpu?.requestAdapter({ powerPreference: "high-performance" }).catch(() => null);
  if (!adapter) return undefined;
  const { vendor, architecture, description, isFallbackAdapter } = adapter.info;
  const name = [vendor, architecture, description].filter(Boolean).join(" ") || "unnamed adapter";
  return { adapter, name, software: isFallbackAdapter || /llvmpipe|swiftshader|basic render/i.test(name) };
}
