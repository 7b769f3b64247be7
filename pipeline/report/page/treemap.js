// Divides a rectangle by weights, into pieces that are near to square.
/** @import {Rectangle} from 'page/types.js' */

/**
 * @param {number[]} weights Above 0, and the greatest first.
 * @param {Rectangle} rectangle
 * @returns {Rectangle[]}
 */
export function divide(weights, [x, y, width, height]) {
  const scale = (width * height) / weights.reduce((a, b) => a + b, 0);
  const areas = weights.map((weight) => weight * scale);
  /** @type {Rectangle[]} */
  const pieces = [];
  while (pieces.length < areas.length) {
    // Lays a strip along the shorter side, and adds pieces to it while that makes its worst one squarer.
    const [first, side] = [pieces.length, Math.min(width, height)];
    const worst = (/** @type {number} */ sum, /** @type {number} */ smallest) =>
      Math.max((side * side * areas[first]) / (sum * sum), (sum * sum) / (side * side * smallest));
    let [end, sum] = [first + 1, areas[first]];
    while (end < areas.length && worst(sum + areas[end], areas[end]) <= worst(sum, areas[end - 1])) {
      sum += areas[end++];
    }
    const [thickness, isUpright] = [sum / side, height < width];
    let along = 0;
    for (const length of areas.slice(first, end).map((area) => area / thickness)) {
      pieces.push(isUpright ? [x, y + along, thickness, length] : [x + along, y, length, thickness]);
      along += length;
    }
    [x, y, width, height] = isUpright
      ? [x + thickness, y, width - thickness, height]
      : [x, y + thickness, width, height - thickness];
  }
  return pieces;
}
