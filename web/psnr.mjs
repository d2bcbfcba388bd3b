/* global createImageBitmap, OffscreenCanvas */

/** Of two opaque PNG files, which the page decodes. */
export function psnr(page, first, second) {
  async function compare(files) {
    const [a, b] = await Promise.all(
      files.map(async (file) => {
        const bitmap = await createImageBitmap(await (await fetch(`data:image/png;base64,${file}`)).blob());
        const pen = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
        pen.drawImage(bitmap, 0, 0);
        return pen.getImageData(0, 0, bitmap.width, bitmap.height).data;
      }),
    );
    if (a.length !== b.length) throw Error("the pictures differ in size");
    const error = a.reduce((sum, value, i) => sum + (value - b[i]) ** 2, 0) / (0.75 * a.length);
    return 10 * Math.log10(255 ** 2 / error);
  }
  return page.evaluate(compare, [first.toString("base64"), second.toString("base64")]);
}
