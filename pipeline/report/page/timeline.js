// A move's phases and windows along time: small for a list, and large for scrubbing.
/** @import {Clip, Motion, Move, Pair} from 'page/types.js' */
/** @import {Child} from 'page/dom.js' */
import {html} from 'page/dom.js';
import {indexAt, percent, roundStep, spriteLetter} from 'page/format.js';

const LETTER_SHARE = 0.012; // of a lane's width
const MOST_MARKS = 400; // in a lane; more would be thinner than a pixel or two

/** @typedef {[className: string, ticks: Pair, label?: string]} Mark */

/**
 * @param {Mark[]} marks
 * @param {number} length
 */
function draw(marks, length) {
  const every = Math.ceil(marks.length / MOST_MARKS);
  return marks.map(
    ([className, [start, end], label], position) =>
      start < length &&
      position % every === 0 &&
      html(
        'i',
        {
          class: className,
          title: label,
          style: `left: ${percent(start / length)}; width: ${percent((Math.min(end, length) - start) / length)}`,
        },
        label,
      ),
  );
}

/**
 * @param {string} className
 * @param {Pair[]} [ranges]
 * @returns {Mark[]}
 */
const marksOf = (className, ranges = []) => ranges.map((ticks) => [className, ticks]);

/** @param {Move} move */
function phases({startup, recovery, total, hits}) {
  return [
    ...marksOf('startup', startup ? [[0, startup]] : []),
    ...marksOf('recovery', recovery ? [[total - recovery, total]] : []),
    ...marksOf('active', hits),
  ];
}

/** @param {Move} move */
export function moveBar(move) {
  const marks = [...phases(move), ...marksOf('invulnerable', move.invulnerable), ...marksOf('cancel', move.cancel)];
  return html('span', {class: 'bar'}, draw(marks, move.total));
}

/**
 * @param {Clip} clip
 * @param {number[]} frameStarts
 * @returns {Mark[]}
 */
function frameMarks({steps, states, end}, frameStarts) {
  const stepStarts = steps.map(({at}) => at);
  return frameStarts.map((at, position) => {
    const {sprite, frame = 0} = states[steps[indexAt(stepStarts, at)].state];
    const until = frameStarts[position + 1] ?? end;
    const label = sprite === undefined ? `${frame + 1}` : spriteLetter(sprite);
    return ['frame', [at, until], (until - at) / end > label.length * LETTER_SHARE ? label : ''];
  });
}

/**
 * @param {number} length
 * @param {string} unit
 */
function ruler(length, unit) {
  const step = roundStep(Math.max(1, length / 14));
  const first = unit === 'ms' ? 0 : 1; // as in the frame data
  const labels = new Set(
    Array.from({length: Math.ceil((length * 0.95 + first) / step)}, (_, mark) => mark * step || first),
  );
  return [...labels].map((label) =>
    html('i', {class: 'time', style: `left: ${percent((label - first) / length)}`}, label),
  );
}

/**
 * @param {Move} move
 * @param {Clip & Motion} playback
 * @param {number[]} frameStarts
 * @param {(tick: number) => void} seek
 */
export function timeline(move, playback, frameStarts, seek) {
  const {end, loopStart, events} = playback;
  /** @type {[string, Mark[]][]} */
  const all = [
    ['Frames', playback.samples ? [] : frameMarks(playback, frameStarts)],
    ['Attack', phases(move)],
    ['Invulnerable', marksOf('invulnerable', move.invulnerable)],
    ['Cancel', marksOf('cancel', move.cancel)],
    ['Loop', marksOf('loop', loopStart === undefined ? [] : [[loopStart, end]])],
    ['Events', events.map(({at, type, text}) => ['event', [at, at], `${type.replace('_', ' ')} ${text}`])],
  ];
  const lanes = all.filter(([, marks]) => marks.length > 0);
  const head = html('div', {class: 'playhead'});
  const scrub = (/** @type {PointerEvent} */ event) => {
    if (event.buttons === 1) {
      const {left, width} = slider.getBoundingClientRect();
      slider.setPointerCapture(event.pointerId);
      seek(Math.floor(((event.clientX - left) / width) * end));
    }
  };
  const lane = (/** @type {Child} */ children) => html('div', {class: 'lane'}, children);
  const slider = html(
    'div',
    {
      class: 'lanes',
      role: 'slider',
      tabindex: 0,
      'aria-label': `Time in ${move.unit}`,
      'aria-valuemin': 0,
      'aria-valuemax': end - 1,
      pointerdown: scrub,
      pointermove: scrub,
    },
    lane(ruler(end, move.unit)),
    lanes.map(([, marks]) => lane(draw(marks, end))),
    head,
  );
  return {
    element: html(
      'div',
      {class: 'timeline'},
      html(
        'div',
        {class: 'titles'},
        lane(move.unit),
        lanes.map(([title]) => lane(title)),
      ),
      slider,
    ),
    /** @param {number} tick */
    draw(tick) {
      head.style.cssText = `left: ${percent(tick / end)}; width: ${percent(1 / end)}`;
      slider.ariaValueNow = String(tick);
    },
  };
}
