// A wall as text for a link: JSON, deflated, in base64url. Version 2 adds the viewpoint.
import { BinderyError } from "../error.js";

const MAX_CHARACTERS = 1_000_000; // browsers take 2 MB
const MAX_BYTES = 32 << 20;

export async function encodeLink(content) {
  const stream = new Blob([JSON.stringify({ version: 2, ...content })]).stream();
  const deflated = await new Response(stream.pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(deflated), (byte) => String.fromCharCode(byte)).join(""));
  if (base64.length > MAX_CHARACTERS) {
    throw new BinderyError("LimitExceeded", "This wall has too much paint for a link. Save it, and send the file.");
  }
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function decodeLink(text) {
  let size = 0;
  const bounded = new TransformStream({
    transform(chunk, output) {
      if ((size += chunk.length) > MAX_BYTES) throw Error("too long");
      output.enqueue(chunk);
    },
  });
  try {
    const deflated = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
    const stream = new Blob([deflated]).stream().pipeThrough(new DecompressionStream("deflate"));
    const content = await new Response(stream.pipeThrough(bounded)).json();
    if (![1, 2].includes(content.version) || typeof content.painting !== "string") throw Error("no wall");
    return content;
  } catch {
    throw new BinderyError("Malformed", "The link holds no wall. It may have been cut short on its way.");
  }
}
