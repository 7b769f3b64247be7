// What holds on the frame that shows, in words.
/** @import {Clip, Hit, Motion, Move, State} from 'page/types.js' */
/** @import {Child} from 'page/dom.js' */
import {index} from 'page/data.js';
import {html, setChildren} from 'page/dom.js';
import {indexAt, rounded, spriteLetter} from 'page/format.js';
import {factList} from 'page/widgets.js';

/**
 * @param {Move} move
 * @param {State} state
 * @param {number} tick
 */
function badges(move, state, tick) {
  const limited = (/** @type {string[]} */ names, /** @type {string} */ word) =>
    names[0] === 'all' ? '' : ` ${word} ${names.join(', ')}`;
  /** @type {[className: string, text: Child][]} */
  const all = [
    ['startup', tick < (move.startup ?? 0) && 'Startup'],
    ['active', move.hits?.some(([start, end]) => tick >= start && tick < end) && 'Active'],
    ['recovery', tick >= move.total - (move.recovery ?? 0) && 'Recovery'],
    ['invulnerable', state.immuneTo && `Invulnerable${limited(state.immuneTo, 'to')}`],
    ['cancel', state.cancelsInto && `Cancels${limited(state.cancelsInto, 'into')}`],
    ['', state.armored && 'Not interruptable'],
  ];
  return html(
    'div',
    {class: 'chips'},
    all.map(([className, text]) => text && html('span', {class: `chip ${className}`}, text)),
  );
}

/**
 * @param {Move} move
 * @param {Hit} hit
 * @returns {[string, Child][]}
 */
function hitFacts(move, hit) {
  return [
    ['Damage', rounded(hit.damage)],
    ['Stun', hit.stun > 0 && `${hit.stun} ${move.unit}`],
    ['Knockback', hit.knockback?.some(Boolean) && hit.knockback.map(rounded).join(', ')],
    ['Flags', hit.flags],
    ['Hitbox', hit.box && `${rounded(hit.box[2])} × ${rounded(hit.box[3])}`],
    ['Hit points', hit.points?.length],
    ['Bones', hit.bones?.join(', ')],
  ];
}

/** @param {NonNullable<State['tags']>} tags */
function tagList(tags) {
  return html(
    'dl',
    {class: 'tags'},
    tags.map(([name, value]) => [
      html('dt', {}, html('code', {}, name, value !== null && html('b', {}, value))),
      html('dd', {}, index.tags[name]),
    ]),
  );
}

/**
 * @param {Move} move
 * @param {Clip & Motion} playback
 * @param {number[]} frameStarts
 */
export function readout(move, playback, frameStarts) {
  const element = html('section', {class: 'readout', 'aria-label': 'This frame'});
  const stepStarts = playback.steps.map(({at}) => at);
  let shown = -1;

  /** @param {number} tick */
  function draw(tick) {
    const position = indexAt(frameStarts, tick);
    if (position === shown) {
      return;
    }
    shown = position;
    const [start, end = playback.end] = frameStarts.slice(position, position + 2);
    const state = playback.states[playback.steps[indexAt(stepStarts, tick)].state];
    const events = playback.events.filter(({at}) => at >= start && at < end);
    /** @type {[string, Child][]} */
    const facts = [
      ['Sprite', state.sprite !== undefined && spriteLetter(state.sprite)],
      [
        'Lasts',
        state.frame !== undefined &&
          `${end - start} ${end - start === 1 ? move.unit.replace('ticks', 'tick') : move.unit}`,
      ],
      ...(state.hits ?? []).flatMap((hit) => hitFacts(move, hit)),
      ['Hitbox', state.inertBox && 'Square, so it never hits'],
      state.movement ?? ['', ''],
      ...events.map(({type, text}) => /** @type {[string, Child]} */ (['Event', `${type.replace('_', ' ')} ${text}`])),
    ];
    const title =
      state.frame === undefined
        ? `At ${(start * move.tickSeconds).toFixed(3)} s`
        : `Frame ${state.frame + 1} of ${playback.frameCount}`;
    setChildren(
      element,
      html('h3', {}, title),
      Boolean(move.hits || move.invulnerable || move.cancel || state.armored) && badges(move, state, tick),
      factList(facts.filter(([, value]) => value)),
      state.tags && state.tags.length > 0 && [html('h3', {}, 'Tags'), tagList(state.tags)],
    );
  }

  return {element, draw};
}
