// The browser of the tests and the benchmark. It runs WebGPU on SwiftShader, unless it is asked for the GPU.
import { chromium } from "playwright-core";

const WEBGPU = ["--enable-unsafe-webgpu", "--enable-features=Vulkan"];
const SWIFTSHADER = ["--use-vulkan=swiftshader", "--use-angle=swiftshader"];

export function launch({ gpu = false, env = {} } = {}) {
  return chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: [...WEBGPU, ...(gpu ? ["--use-angle=vulkan"] : SWIFTSHADER), "--disable-gpu-watchdog", "--disable-quic"],
    env: { ...process.env, ...env },
  });
}
