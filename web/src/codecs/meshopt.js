import { MeshoptDecoder } from "meshoptimizer/decoder";

export async function start() {
  await MeshoptDecoder.ready;
  return MeshoptDecoder;
}
