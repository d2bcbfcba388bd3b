// Any CSS colour, as the settings take it.

/** @type {OffscreenCanvasRenderingContext2D | null | undefined} */
let context;

/**
 * The sRGB bytes and the alpha of a colour, with `var()` and `currentcolor` as they are at `probe`; or null for other text.
 * @param {HTMLElement} probe An element whose own colour may be changed.
 */
export function resolveColor(text, probe) {
  if (!CSS.supports("color", text)) return null;
  probe.style.color = text;
  context ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!context) return null;
  context.clearRect(0, 0, 1, 1);
  context.fillStyle = getComputedStyle(probe).color;
  context.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = context.getImageData(0, 0, 1, 1).data;
  return { hex: `#${[red, green, blue].map((byte) => byte.toString(16).padStart(2, "0")).join("")}`, isOpaque: alpha === 255 };
}
