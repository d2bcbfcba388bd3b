const FONTS = '"Apple Color Emoji", "Segoe UI Emoji", "Noto Color Emoji", emoji, sans-serif';
const ONE_EMOJI = /^\p{RGI_Emoji}$/v;

/** Files need not have variation selectors, and without them a browser may draw plain text. */
function qualified(characters) {
  const plain = characters.replaceAll("\ufe0f", "");
  return plain.replace(/([\p{Emoji}--\p{Emoji_Presentation}])(?!\p{Emoji_Modifier})/gv, "$1\ufe0f");
}

export function emojiImports(memory) {
  return {
    bindery_is_emoji: (characters, size) => size <= 64 && ONE_EMOJI.test(qualified(memory.text(characters, size))),
    bindery_draw_emoji: (characters, size, rgba, side) => {
      const text = qualified(memory.text(characters, size));
      const canvas = new OffscreenCanvas(side, side);
      const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (
        canvas.getContext("2d", { willReadFrequently: true })
      );
      const measure = (pixels) => {
        pen.font = `${pixels}px ${FONTS}`;
        const box = pen.measureText(text);
        const [left, top] = [box.actualBoundingBoxLeft, box.actualBoundingBoxAscent];
        return { left, top, width: left + box.actualBoundingBoxRight, height: top + box.actualBoundingBoxDescent };
      };
      const trial = measure(side);
      const { left, top, width, height } = measure(
        Math.floor((side * side) / Math.max(trial.width, trial.height, side)),
      );
      pen.fillText(text, left + (side - width) / 2, top + (side - height) / 2);
      memory.bytes(rgba, 4 * side * side).set(pen.getImageData(0, 0, side, side).data);
    },
  };
}
