// A clock over a recording, with its controls. Which frame shows when was settled by the runtime.
/** @import {Clip, Motion, Move, Panel, Stage} from 'page/types.js' */
import {html, setChildren, svg} from 'page/dom.js';
import {filmstrip} from 'page/filmstrip.js';
import {clamp, indexAt} from 'page/format.js';
import {readout} from 'page/readout.js';
import {timeline} from 'page/timeline.js';
import {choice} from 'page/widgets.js';

const REST_SECONDS = 0.5; // before a move that ends is shown again
const icons = {
  play: 'M4 2l10 6-10 6z',
  pause: 'M3.5 2.5h3v11h-3zM9.5 2.5h3v11h-3z',
  back: 'M3 3h2v10H3zM13 3v10L5.5 8z',
  forward: 'M11 3h2v10h-2zM3 3v10l7.5-5z',
};

// These carry over from one asset to the next.
let wantsToPlay = !matchMedia('(prefers-reduced-motion: reduce)').matches;
let speed = 1;

/** @param {keyof typeof icons} name */
const icon = (name) => svg('svg', {viewBox: '0 0 16 16'}, svg('path', {d: icons[name]}));

/**
 * @param {keyof typeof icons} name
 * @param {string} label
 * @param {() => void} click
 */
const button = (name, label, click) =>
  html('button', {class: `icon ${name}`, title: label, 'aria-label': label, click}, icon(name));

/**
 * @param {Move} move
 * @param {Clip & Motion} playback
 * @param {Stage} stage
 * @returns {Panel}
 */
export function player(move, playback, stage) {
  const {end, loopStart, steps} = playback;
  const frameStarts =
    playback.samples ??
    steps.filter((step, position) => step.state !== steps[position - 1]?.state || !playback.isOmf).map(({at}) => at);
  let time = 0; // in ticks, and past the end during the rest
  let tick = -1;
  let request = 0;

  const lanes = timeline(move, playback, frameStarts, seek);
  const side = readout(move, playback, frameStarts);
  const strip = stage.thumbnail && filmstrip(move, playback, frameStarts, stage.thumbnail, seek);
  const clock = html('span', {class: 'clock'});
  const playButton = button('play', 'Play or pause (Space)', () => setPlaying(!wantsToPlay));
  const speeds = choice(
    'Speed',
    [0.1, 0.25, 0.5, 1, 2].map((one) => [String(one), `${one}×`]),
    String(speed),
    (value) => (speed = Number(value)),
  );
  const hasNews = !playback.samples || steps.length > 1 || playback.events.length > 0 || Boolean(move.hits);
  const element = html(
    'div',
    {class: 'player'},
    html('div', {class: 'viewer'}, stage.element, hasNews && side.element),
    html(
      'div',
      {class: 'toolbar'},
      button('back', 'Previous frame (←)', () => stepFrame(-1)),
      playButton,
      button('forward', 'Next frame (→)', () => stepFrame(1)),
      clock,
      end < move.total && html('span', {class: 'muted'}, `Only the first ${end} ${move.unit} are shown.`),
      speeds,
    ),
    lanes.element,
    strip?.element,
  );

  function show() {
    const now = Math.min(Math.floor(time), end - 1);
    if (now !== tick) {
      tick = now;
      // Ticks count from 1, as in the frame data.
      clock.textContent = move.unit === 'ms' ? `${tick} / ${move.total} ms` : `Tick ${tick + 1} / ${move.total}`;
      [stage, lanes, side, strip].forEach((part) => part?.draw(tick));
    }
  }

  /** @param {boolean} playing */
  function setPlaying(playing) {
    wantsToPlay = playing;
    playButton.ariaPressed = String(playing);
    setChildren(playButton, icon(playing ? 'pause' : 'play'));
    cancelAnimationFrame(request);
    if (playing) {
      request = requestAnimationFrame((now) => advance(now, now));
    }
  }

  /**
   * @param {number} before
   * @param {number} now
   */
  function advance(before, now) {
    time += (Math.min(now - before, 100) / 1000 / move.tickSeconds) * speed;
    if (loopStart !== undefined && time >= end) {
      time = loopStart + ((time - end) % (end - loopStart));
    } else if (time >= end + (REST_SECONDS * speed) / move.tickSeconds) {
      time = 0;
    }
    show();
    if (element.isConnected) {
      request = requestAnimationFrame((next) => advance(now, next));
    }
  }

  /** @param {number} to */
  function seek(to) {
    setPlaying(false);
    time = clamp(to, 0, end - 1);
    show();
    strip?.reveal(tick);
  }

  /** @param {number} by */
  function stepFrame(by) {
    seek(frameStarts[(indexAt(frameStarts, tick) + by + frameStarts.length) % frameStarts.length]);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const step = (/** @type {number} */ by) => (event.shiftKey ? seek(tick + by) : stepFrame(by));
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ' ': () => setPlaying(!wantsToPlay),
      ArrowLeft: () => step(-1),
      ArrowRight: () => step(1),
      Home: () => seek(0),
      End: () => seek(end),
    };
    actions[event.key]?.();
    return event.key in actions || Boolean(stage.onKey?.(event));
  }

  // The clock stops while another view shows, and this starts it again.
  new ResizeObserver(() => element.isConnected && setPlaying(wantsToPlay)).observe(element);
  show();
  return {element, onKey};
}
