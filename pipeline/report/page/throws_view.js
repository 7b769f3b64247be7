// The throws of every moveset that has some.
/** @import {Asset, View} from 'page/types.js' */
import {detailsOf} from 'page/data.js';
import {fillGradually, html, setChildren} from 'page/dom.js';
import {counted} from 'page/format.js';
import {throwChart} from 'page/throw_chart.js';
import {card, emptyNote, linkTo, toggle} from 'page/widgets.js';

/** @param {Asset} moveset */
function movesetCard(moveset) {
  const warning = Boolean(moveset.traps) && html('span', {class: 'chip active'}, counted(moveset.traps ?? 0, 'trap'));
  const element = card([linkTo(moveset), warning]);
  element.style.minHeight = '140px';
  detailsOf(moveset.id).then((details) => element.append(throwChart(moveset, details)));
  return element;
}

/** @returns {View} */
export function throwsView() {
  /** @type {Asset[]} */
  let movesets = [];
  let onlyTraps = false;
  const pane = html('div', {class: 'pane'});

  function update() {
    const shown = movesets.filter(({traps}) => traps || !onlyTraps);
    setChildren(
      pane,
      shown.length === 0
        ? emptyNote(`No moveset here has ${onlyTraps ? 'the trap' : 'throws'}.`)
        : fillGradually(html('div', {class: 'stack'}), shown, 10, movesetCard),
    );
  }

  const filter = toggle('Traps only', false, (checked) => {
    onlyTraps = checked;
    update();
  });
  const hint =
    'A throw hides its ancestors’ only as far as its own distance. A striped band is the trap: there, an ' +
    'ancestor’s throw plays instead.';
  return {
    element: html(
      'div',
      {class: 'sheet'},
      html('div', {class: 'toolbar'}, filter, html('span', {class: 'muted'}, hint)),
      pane,
    ),
    show(found) {
      movesets = found.filter(({throws}) => throws);
      update();
    },
  };
}
