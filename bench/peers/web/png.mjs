// Decodes 8-bit PNG. A browser does this natively and on other threads, so the libraries written in JavaScript, which
// inflate on the main thread, would be unfair to the peers. `unfiltering.ms` is the time that remains unfair.
import { promisify } from "node:util";
import zlib from "node:zlib";

const inflate = promisify(zlib.inflate);
const CHANNELS = { 2: 3, 6: 4 };
const [SUB, UP, AVERAGE] = [1, 2, 3];

export const unfiltering = { ms: 0 };

function paeth(left, above, corner) {
  const [a, b, c] = [Math.abs(above - corner), Math.abs(left - corner), Math.abs(left + above - 2 * corner)];
  if (a <= b && a <= c) return left;
  return b <= c ? above : corner;
}

function unfilter(filter, row, above, step) {
  if (filter === SUB) {
    for (let x = step; x < row.length; x++) row[x] += row[x - step];
  } else if (filter === UP) {
    for (let x = 0; x < row.length; x++) row[x] += above[x];
  } else if (filter) {
    for (let x = 0; x < row.length; x++) {
      const left = x < step ? 0 : row[x - step];
      row[x] += filter === AVERAGE ? (left + above[x]) >> 1 : paeth(left, above[x], x < step ? 0 : above[x - step]);
    }
  }
}

function toRgba(raw, width, height, channels) {
  const stride = width * channels + 1;
  const data = new Uint8Array(width * height * 4);
  const pixels = new Uint32Array(data.buffer);
  let above = Buffer.alloc(stride - 1);
  for (let y = 0; y < height; y++) {
    const row = raw.subarray(y * stride + 1, (y + 1) * stride);
    unfilter(raw[y * stride], row, above, channels);
    for (let x = 0, at = 0; x < width; x++, at += channels) {
      const alpha = channels === 4 ? row[at + 3] : 255;
      pixels[y * width + x] = row[at] | (row[at + 1] << 8) | (row[at + 2] << 16) | (alpha << 24);
    }
    above = row;
  }
  return data;
}

export async function decodePng(file) {
  const channels = CHANNELS[file[25]];
  if (file.toString("latin1", 1, 4) !== "PNG" || file[24] !== 8 || !channels || file[28]) {
    throw Error("the web peers' harness decodes only 8-bit RGB and RGBA PNG without interlacing");
  }
  const [width, height] = [file.readUInt32BE(16), file.readUInt32BE(20)];
  const parts = [];
  for (let at = 8; at + 8 <= file.length; at += file.readUInt32BE(at) + 12) {
    if (file.toString("latin1", at + 4, at + 8) === "IDAT") {
      parts.push(file.subarray(at + 8, at + 8 + file.readUInt32BE(at)));
    }
  }
  const raw = await inflate(Buffer.concat(parts), { chunkSize: 64 + (width * channels + 1) * height });
  const start = performance.now();
  const data = toRgba(raw, width, height, channels);
  unfiltering.ms += performance.now() - start;
  return { width, height, data };
}
