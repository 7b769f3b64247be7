// Puts pieces of pictures together from their tiles.
/** @import {Blend, Cel, Image, Rectangle} from 'page/types.js' */
import {bytesOf} from 'page/data.js';
import {contextOf, html} from 'page/dom.js';

/** A piece of a picture: RGBA, or palette indices. */
export class Pixels {
  /** @type {{blend?: Blend, canvas: HTMLCanvasElement} | undefined} */
  #painted;

  /**
   * @param {Image} image
   * @param {number} picture
   * @param {number} width
   * @param {number} height
   */
  constructor(image, picture, width, height) {
    this.palette = image.palette;
    this.keyed = image.pictures[picture].keyed;
    this.depth = image.palette ? 1 : 4;
    this.width = width;
    this.height = height;
    this.bytes = new Uint8ClampedArray(width * height * this.depth);
  }

  /** @param {Blend} [blend] Colours that replace some of the palette's. */
  canvas(blend) {
    if (!this.#painted || this.#painted.blend !== blend) {
      const canvas = this.#painted?.canvas ?? html('canvas', {width: this.width || 1, height: this.height || 1});
      if (this.bytes.length > 0) {
        contextOf(canvas).putImageData(new ImageData(this.#rgba(blend), this.width), 0, 0);
      }
      this.#painted = {blend, canvas};
    }
    return this.#painted.canvas;
  }

  /** @returns {Rectangle} The part that is not clear. */
  bounds() {
    let [left, top, right, bottom] = [this.width, this.height, 0, 0];
    for (let y = 0, last = this.depth - 1; y < this.height; y++) {
      for (let x = 0; x < this.width; x++, last += this.depth) {
        if (this.bytes[last] !== 0) {
          left = Math.min(left, x);
          top = Math.min(top, y);
          right = Math.max(right, x + 1);
          bottom = y + 1;
        }
      }
    }
    return bottom === 0 ? [0, 0, this.width, this.height] : [left, top, right - left, bottom - top];
  }

  /** @param {Blend} [blend] */
  #rgba(blend) {
    if (!this.palette) {
      return this.bytes;
    }
    const table = new DataView(new ArrayBuffer(256 * 4));
    for (const {first, colors} of [{first: 0, colors: this.palette}, ...(blend ? [blend] : [])]) {
      for (let entry = 0; entry * 6 < colors.length; entry++) {
        table.setUint32((first + entry) * 4, parseInt(`${colors.slice(entry * 6, entry * 6 + 6)}ff`, 16));
      }
    }
    table.setUint8(3, this.keyed ? 0 : 255);
    const entries = new Uint32Array(table.buffer);
    const rgba = new Uint32Array(this.bytes.length);
    this.bytes.forEach((entry, pixel) => (rgba[pixel] = entries[entry]));
    return new Uint8ClampedArray(rgba.buffer);
  }
}

/**
 * @param {Image} image
 * @param {number} picture
 * @param {Rectangle} [source] All of the picture, if left out.
 */
export async function readPixels(image, picture, source) {
  const {tileSize} = image;
  const whole = image.pictures[picture];
  const [left, top, width, height] = source ?? [0, 0, whole.width, whole.height];
  const [right, bottom] = [Math.min(left + width, whole.width), Math.min(top + height, whole.height)];
  const pixels = new Pixels(image, picture, width, height);
  const {depth} = pixels;

  const copyTile = async (/** @type {number} */ x, /** @type {number} */ y) => {
    const tile = await bytesOf(whole.tiles[(y / tileSize) * Math.ceil(whole.width / tileSize) + x / tileSize]);
    const tileWidth = Math.min(tileSize, whole.width - x);
    const [from, to] = [Math.max(left, x), Math.min(right, x + tileSize)];
    for (let row = Math.max(top, y); row < Math.min(bottom, y + tileSize); row++) {
      const start = ((row - y) * tileWidth + from - x) * depth;
      pixels.bytes.set(tile.subarray(start, start + (to - from) * depth), ((row - top) * width + from - left) * depth);
    }
  };
  const copies = [];
  for (let y = top - (top % tileSize); y < bottom; y += tileSize) {
    for (let x = left - (left % tileSize); x < right; x += tileSize) {
      copies.push(copyTile(x, y));
    }
  }
  await Promise.all(copies);
  return pixels;
}

/**
 * A cel's pixels, upright even if the packer turned them a quarter clockwise.
 * @param {Image} image
 * @param {Cel} cel
 */
export async function readCel(image, {picture, source, turned}) {
  if (!turned || !source) {
    return readPixels(image, picture, source);
  }
  const [left, top, width, height] = source;
  const stored = new Uint32Array((await readPixels(image, picture, [left, top, height, width])).bytes.buffer);
  const pixels = new Pixels(image, picture, width, height);
  const upright = new Uint32Array(pixels.bytes.buffer);
  upright.forEach(
    (_, pixel) => (upright[pixel] = stored[(pixel % width) * height + height - 1 - Math.floor(pixel / width)]),
  );
  return pixels;
}
