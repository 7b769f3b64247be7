// The frame data of every clip and motion, as a table that sorts.
/** @import {Asset, Move, View} from 'page/types.js' */
/** @import {Child} from 'page/dom.js' */
import {assets} from 'page/data.js';
import {html, setChildren} from 'page/dom.js';
import {counted} from 'page/format.js';
import {addressOf} from 'page/route.js';
import {moveBar} from 'page/timeline.js';
import {VirtualList} from 'page/virtual_list.js';
import {legend, nameOf, toggle} from 'page/widgets.js';

/**
 * @typedef {object} Column
 * @property {string} title
 * @property {string} width
 * @property {boolean} [isNumber]
 * @property {(move: Move, asset: Asset) => Child} cell
 * @property {(move: Move, asset: Asset) => number | string | undefined} order Undefined sorts last.
 */

/**
 * Times sort by seconds, because families count in ticks of different lengths.
 * @param {string} title
 * @param {'startup' | 'active' | 'recovery' | 'total' | 'stun' | 'onHit' | 'onBlock'} key
 * @param {Column['cell']} [cell]
 * @returns {Column}
 */
function timeColumn(title, key, cell = (move) => move[key]) {
  return {title, width: '84px', isNumber: true, cell, order: (move) => move[key] && move[key] * move.tickSeconds};
}

/**
 * @param {string} title
 * @param {'input' | 'type' | 'unit' | 'invulnerableText' | 'cancelText'} key
 * @param {string} width
 * @returns {Column}
 */
const textColumn = (title, key, width) => ({title, width, cell: (move) => move[key], order: (move) => move[key]});

/** @param {string} [text] */
const advantage = (text) => text && html('span', {class: {'+': 'plus', '-': 'minus'}[text[0]]}, text);

/** @type {Column[]} */
const columns = [
  {title: 'Move', width: 'minmax(170px, 2fr)', cell: (_, asset) => nameOf(asset), order: (_, asset) => asset.name},
  {title: 'Timeline', width: 'minmax(110px, 1.5fr)', cell: moveBar, order: (move) => move.total * move.tickSeconds},
  textColumn('Input', 'input', '72px'),
  textColumn('Type', 'type', 'minmax(80px, 1fr)'),
  timeColumn('Startup', 'startup'),
  timeColumn('Active', 'active', (move) => move.activeText),
  timeColumn('Recovery', 'recovery'),
  timeColumn('Total', 'total', (move) => `${move.loops ? 'loop ' : ''}${move.total}`),
  textColumn('Unit', 'unit', '52px'),
  {title: 'Damage', width: '84px', isNumber: true, cell: (move) => move.damageText, order: (move) => move.damage},
  {...timeColumn('Stun', 'stun'), width: '60px'},
  {...timeColumn('On hit', 'onHit', (move) => advantage(move.onHitText)), width: '68px'},
  timeColumn('On block', 'onBlock', (move) => advantage(move.onBlockText)),
  textColumn('Invulnerable', 'invulnerableText', 'minmax(105px, 1fr)'),
  textColumn('Cancel', 'cancelText', 'minmax(90px, 1fr)'),
];

const collator = new Intl.Collator('en', {numeric: true});
const moveOf = (/** @type {Asset} */ asset) => /** @type {Move} */ (asset.move);

/**
 * @param {Asset[]} moves
 * @param {Column} column
 * @param {number} direction
 */
function sorted(moves, column, direction) {
  const keyed = moves.map((asset) => ({asset, key: column.order(moveOf(asset), asset)}));
  keyed.sort(({key: a}, {key: b}) => {
    if (a === undefined || b === undefined) {
      return Number(a === undefined) - Number(b === undefined);
    }
    return direction * (typeof a === 'string' ? collator.compare(a, String(b)) : a - Number(b));
  });
  return keyed.map(({asset}) => asset);
}

/** @returns {View} */
export function framesView() {
  const all = assets.filter(({move}) => move);
  const isAttack = (/** @type {Asset} */ {move}) => move?.damage !== undefined;
  const used = columns.filter(({cell}) => all.some((asset) => cell(moveOf(asset), asset) !== undefined));
  /** @type {{found: Asset[], current?: Asset, onlyAttacks: boolean, column?: Column, direction: number}} */
  const shown = {found: all, onlyAttacks: all.some(isAttack), direction: 1};
  const count = html('span', {class: 'muted', role: 'status'});

  const headers = used.map((column) =>
    html(
      'div',
      {role: 'columnheader', class: column.isNumber && 'number'},
      html(
        'button',
        {
          click: () => {
            shown.direction = shown.column === column ? -shown.direction : 1;
            shown.column = column;
            shown.current = undefined;
            update();
          },
        },
        column.title,
      ),
    ),
  );
  const list = new VirtualList({
    id: 'frames',
    label: 'Frame data',
    header: html('div', {class: 'row header', role: 'row'}, headers),
    render: (asset) =>
      used.map(({cell, isNumber}) => {
        const content = cell(moveOf(asset), asset);
        return html(
          'div',
          {role: 'gridcell', class: isNumber && 'number', title: typeof content === 'string' && content},
          content,
        );
      }),
    onOpen: (asset) => {
      history.replaceState(null, '', addressOf('frames', asset));
      location.hash = addressOf('assets', asset);
    },
  });
  list.element.style.setProperty('--columns', used.map(({width}) => width).join(' '));
  list.element.style.setProperty('--width', `${used.reduce((sum, {width}) => sum + Number(/\d+/.exec(width)), 24)}px`);

  function update() {
    const moves = shown.found.filter((asset) => asset.move && (!shown.onlyAttacks || isAttack(asset)));
    list.show(shown.column ? sorted(moves, shown.column, shown.direction) : moves, shown.current);
    setChildren(count, counted(moves.length, 'move'));
    used.forEach((column, position) => {
      headers[position].ariaSort = column !== shown.column ? null : shown.direction > 0 ? 'ascending' : 'descending';
    });
  }

  const onlyAttacks = toggle('Attacks only', shown.onlyAttacks, (checked) => {
    shown.onlyAttacks = checked;
    update();
  });
  const key = legend(['startup', 'active', 'recovery', 'invulnerable', 'cancel'].map((name) => [name, name]));
  return {
    element: html('div', {class: 'sheet'}, html('div', {class: 'toolbar'}, onlyAttacks, count, key), list.element),
    onKey: (event) => list.onKey(event),
    show(found, current) {
      Object.assign(shown, {found, current});
      update();
    },
  };
}
