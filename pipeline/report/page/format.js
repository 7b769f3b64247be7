// Numbers as text, and a little arithmetic.

/** @param {number} bytes */
export function size(bytes) {
  if (bytes < 1000) {
    return `${bytes} B`;
  }
  return bytes < 999_950 ? `${(bytes / 1e3).toFixed(1)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** @param {number} value */
export const rounded = (value) => String(Number(value.toPrecision(6)));

/** @param {number} share */
export const percent = (share) => `${share * 100}%`;

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** @param {number} sprite */
export const spriteLetter = (sprite) => String.fromCharCode(65 + sprite);

/**
 * The least of 1, 2, 5, 10, 20 and so on, times a power of ten, that is not below `least`.
 * @param {number} least
 */
export function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/**
 * The index of the last of some rising times that is not after `time`, or 0.
 * @param {number[]} times
 * @param {number} time
 */
export function indexAt(times, time) {
  let low = 0;
  for (let high = times.length; high - low > 1;) {
    const middle = (low + high) >> 1;
    [low, high] = times[middle] <= time ? [middle, high] : [low, middle];
  }
  return low;
}
