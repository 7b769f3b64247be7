// A clip's frames side by side, in the order that they play.
/** @import {Clip, Move, Step} from 'page/types.js' */
import {fillGradually, html, whenSeen} from 'page/dom.js';
import {indexAt} from 'page/format.js';

/**
 * @param {number} length
 * @param {string} unit
 */
function lengthText(length, unit) {
  return unit !== 'ms' ? `${length} t` : length < 1000 ? `${length} ms` : `${Number((length / 1000).toFixed(2))} s`;
}

/**
 * @param {Move} move
 * @param {Clip} clip
 * @param {number[]} frameStarts
 * @param {(step: Step) => Promise<Element>} thumbnail
 * @param {(tick: number) => void} seek
 */
export function filmstrip(move, clip, frameStarts, thumbnail, seek) {
  const stepStarts = clip.steps.map(({at}) => at);
  const element = fillGradually(html('div', {class: 'filmstrip'}), [...frameStarts.entries()], 60, ([position, at]) => {
    const step = clip.steps[indexAt(stepStarts, at)];
    const {frame = 0, hits, tags = []} = clip.states[step.state];
    const length = (frameStarts[position + 1] ?? clip.end) - at;
    const tagText = tags.map(([name, value]) => `${name}${value ?? ''}`).join(' ');
    return html(
      'button',
      {class: hits && 'hits', tabindex: -1, title: tagText, click: () => seek(at)},
      whenSeen(html('span', {class: 'thumbnail'}), async (holder) => holder.append(await thumbnail(step))),
      html('span', {class: 'caption'}, html('b', {}, frame + 1), lengthText(length, move.unit)),
      clip.isOmf && html('code', {}, tagText),
    );
  });
  return {
    element,
    /** @param {number} tick */
    reveal(tick) {
      const frame = element.children[indexAt(frameStarts, tick)] ?? element.lastElementChild;
      const [{left, right}, strip] = [frame.getBoundingClientRect(), element.getBoundingClientRect()];
      element.scrollLeft += Math.min(0, left - strip.left) + Math.max(0, right - strip.right);
    },
    /** @param {number} tick */
    draw(tick) {
      element.querySelector('[aria-current]')?.removeAttribute('aria-current');
      element.children[indexAt(frameStarts, tick)]?.setAttribute('aria-current', 'true');
    },
  };
}
