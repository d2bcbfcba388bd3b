// The browser of the tests and the benchmark. It runs WebGPU on SwiftShader, unless it is asked for the GPU.
import { chromium } from "playwright-core";

const WEBGPU = ["--enable-unsafe-webgpu", "--enable-features=Vulkan"];
// With no display, Chromium gives up compositing on the GPU, and a request for an adapter fails while it does so.
const GPU = ["--use-angle=vulkan", "--disable-vulkan-surface", "--ignore-gpu-blocklist", "--disable-gpu-compositing"];
const SWIFTSHADER = ["--use-vulkan=swiftshader", "--use-angle=swiftshader"];

export function launch({ gpu = false, env = {} } = {}) {
  return chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: [...WEBGPU, ...(gpu ? GPU : SWIFTSHADER), "--disable-gpu-watchdog", "--disable-quic"],
    env: { ...process.env, ...env },
  });
}
