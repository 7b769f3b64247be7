// What is drawn around a sprite: the floor, boxes, slices and hit points. The context is in the sprite's pixels.
/** @import {Clip, Pair, Rectangle, Step} from 'page/types.js' */
import {color} from 'page/dom.js';
import {roundStep} from 'page/format.js';

const MOST_MAGNIFIED = 10;

/**
 * One pixel of the screen, in the context's units.
 * @param {CanvasRenderingContext2D} context
 */
const hairline = (context) => devicePixelRatio / context.getTransform().a;

/**
 * Whether it is the stage, rather than a thumbnail.
 * @param {CanvasRenderingContext2D} context
 */
const isLarge = (context) => context.canvas.height > 120 * devicePixelRatio;

/**
 * Centres some rectangles on the canvas.
 * @param {CanvasRenderingContext2D} context
 * @param {Rectangle[]} rectangles
 * @param {number} share Of the canvas that they may fill.
 * @param {number} zoom
 * @param {boolean} [keepsPixelsEven] Magnifies by whole numbers.
 */
export function fit(context, rectangles, share, zoom, keepsPixelsEven = true) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y, width, height] of rectangles) {
    [left, right] = [Math.min(left, x, x + width), Math.max(right, x, x + width)];
    [top, bottom] = [Math.min(top, y, y + height), Math.max(bottom, y, y + height)];
  }
  const {width, height} = context.canvas;
  const most = MOST_MAGNIFIED * devicePixelRatio;
  const exact = Math.min((width * share) / (right - left), (height * share) / (bottom - top), most) * zoom;
  const scale = keepsPixelsEven && exact > 2 ? Math.round(exact - 0.25) : exact;
  context.setTransform(
    scale,
    0,
    0,
    scale,
    Math.round((width - scale * (left + right)) / 2),
    Math.round((height - scale * (top + bottom)) / 2),
  );
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Pair} travel
 */
export function drawFloor(context, [travelX, travelY]) {
  const {a: scale, e: originX} = context.getTransform();
  const pixel = hairline(context);
  const [left, width] = [-originX / scale, context.canvas.width / scale];
  context.fillStyle = color('floor');
  context.fillRect(left, -travelY, width, context.canvas.height / scale + Math.abs(travelY));
  context.fillStyle = color('faint');
  context.fillRect(left, -travelY, width, pixel);
  context.font = `${10 * pixel}px system-ui, sans-serif`;
  context.textAlign = 'center';
  const step = roundStep(Math.max(1, 60 * pixel));
  for (let x = Math.ceil((left + travelX) / step) * step; x < left + travelX + width; x += step) {
    context.fillRect(x - travelX, -travelY, pixel, 6 * pixel);
    context.fillText(String(x), x - travelX, 18 * pixel - travelY);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Rectangle} box
 * @param {string} name Of its colour.
 * @param {number} fillOpacity
 */
function drawBox(context, box, name, fillOpacity) {
  context.fillStyle = context.strokeStyle = color(name);
  context.lineWidth = (isLarge(context) ? 2 : 1) * hairline(context);
  context.strokeRect(...box);
  context.globalAlpha = fillOpacity;
  context.fillRect(...box);
  context.globalAlpha = 1;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Clip} clip
 * @param {Step} step
 * @param {number} centreHeight
 */
export function drawOverlays(context, clip, step, centreHeight) {
  const {frame = 0, hits = [], inertBox} = clip.states[step.state];
  const pixel = hairline(context);
  const facing = Math.sign(step.scale?.[0] || 1); // hit points turn with their sprite
  context.font = `${11 * pixel}px system-ui, sans-serif`;
  context.textAlign = 'left';
  for (const {name, box} of (clip.slices ?? []).filter(({first, last}) => frame >= first && frame <= last)) {
    drawBox(context, box, 'recovery', 0.08);
    context.fillText(isLarge(context) ? name : '', box[0], box[1] - 4 * pixel);
  }
  context.translate(0, -centreHeight);
  if (centreHeight !== 0 && isLarge(context)) {
    context.fillStyle = color('cancel');
    context.fillRect(-6 * pixel, -pixel, 12 * pixel, 2 * pixel);
    context.fillRect(-pixel, -6 * pixel, 2 * pixel, 12 * pixel);
  }
  if (inertBox) {
    drawBox(context, inertBox, 'faint', 0.15);
  }
  for (const {box, points = []} of hits) {
    if (box) {
      drawBox(context, box, 'active', 0.28);
    }
    context.fillStyle = color('active');
    context.strokeStyle = 'white';
    context.lineWidth = pixel;
    for (const [x, y] of points) {
      context.beginPath();
      context.arc((x + 0.5) * facing, y + 0.5, (isLarge(context) ? 4 : 1.5) * pixel, 0, 2 * Math.PI);
      context.fill();
      if (isLarge(context)) {
        context.stroke();
      }
    }
  }
}
