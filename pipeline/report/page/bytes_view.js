// Where the bytes go: by kind, and by folder.
/** @import {Asset, Rectangle, View} from 'page/types.js' */
import {assets, index} from 'page/data.js';
import {html, setChildren} from 'page/dom.js';
import {counted, percent, size} from 'page/format.js';
import {addressOf} from 'page/route.js';
import {divide} from 'page/treemap.js';
import {card, choice, kindMark, legend, linkTo, table} from 'page/widgets.js';

const LEAST_AREA = 150; // in pixels; smaller pieces are drawn as one
const [LABEL_HEIGHT, MAP_HEIGHT] = [20, 420];

/** @typedef {'stored' | 'decoded'} Measure */
/** @typedef {{name: string, members: Asset[], isFolder: boolean} & Record<Measure, number>} Group */

/**
 * @param {Asset[]} members
 * @param {(asset: Asset) => string} nameOf A name that ends in a slash is a folder's.
 * @param {Measure} measure
 */
function grouped(members, nameOf, measure) {
  /** @type {Map<string, Group>} */
  const groups = new Map();
  for (const asset of members) {
    const name = nameOf(asset);
    const group = groups.get(name) ?? {name, members: [], isFolder: name !== asset.name, stored: 0, decoded: 0};
    group.members.push(asset);
    group.stored += asset.stored;
    group.decoded += asset.decoded;
    groups.set(name, group);
  }
  return [...groups.values()].sort((a, b) => b[measure] - a[measure]);
}

/**
 * @param {Asset[]} members
 * @param {string} folder
 * @param {Measure} measure
 */
function childrenOf(members, folder, measure) {
  return grouped(members, ({name}) => name.slice(0, name.indexOf('/', folder.length) + 1) || name, measure);
}

/**
 * @param {Group[]} groups
 * @param {string} folder
 * @param {Rectangle} area
 * @param {Measure} measure
 * @param {(folder: string) => void} enter
 * @returns {HTMLElement[]}
 */
function tiles(groups, folder, area, measure, enter) {
  const mainKind = (/** @type {Asset[]} */ members) => grouped(members, ({kind}) => kind, measure)[0].name;
  const total = groups.reduce((sum, group) => sum + group[measure], 0);
  const large = groups.filter((group) => (group[measure] / total) * area[2] * area[3] >= LEAST_AREA);
  const rest = total - large.reduce((sum, group) => sum + group[measure], 0);
  const weights = [...large.map((group) => group[measure]), ...(rest > 0 ? [rest] : [])];
  return divide(weights, area).flatMap(([x, y, width, height], position) => {
    const style = `left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`;
    const group = large[position];
    if (!group) {
      const small = groups.slice(large.length).flatMap(({members}) => members);
      const label = `${counted(small.length, 'small asset')}: ${size(rest)}`;
      return html('div', {class: `tile many ${mainKind(small)}`, style}, width > 60 && height > LABEL_HEIGHT && label);
    }
    const isOpen = group.isFolder && width > 50 && height > 2.5 * LABEL_HEIGHT;
    const tile = html(
      'div',
      {
        class: `tile ${isOpen ? 'open' : mainKind(group.members)}`,
        style,
        title: `${group.name}: ${size(group[measure])}`,
        click: () => (group.isFolder ? enter(group.name) : (location.hash = addressOf('assets', group.members[0]))),
      },
      width > 44 && height > LABEL_HEIGHT && [group.name.slice(folder.length), html('small', {}, size(group[measure]))],
    );
    /** @type {Rectangle} */
    const inner = [x + 3, y + LABEL_HEIGHT, width - 6, height - LABEL_HEIGHT - 3];
    return [
      tile,
      ...(isOpen ? tiles(childrenOf(group.members, group.name, measure), group.name, inner, measure, enter) : []),
    ];
  });
}

/**
 * @param {Asset[]} members
 * @param {Measure} measure
 */
function kindsCard(members, measure) {
  /** @type {[className: string, label: string, bytes: number][]} */
  const shares = grouped(members, ({kind}) => kind, measure).map((group) => [
    group.name,
    counted(group.members.length, group.name),
    group[measure],
  ]);
  const sum = () => shares.reduce((bytes, share) => bytes + share[2], 0);
  if (measure === 'stored' && members.length === assets.length) {
    shares.push(['rest', 'index and names', index.fileSize - sum()]);
  }
  return card(
    `${size(sum())} ${measure === 'stored' ? 'in the file' : 'decoded'}`,
    html(
      'div',
      {class: 'shares'},
      shares.map(([className, label, bytes]) =>
        html('i', {class: className, title: label, style: `width: ${percent(bytes / sum())}`}),
      ),
    ),
    legend(shares.map(([className, label, bytes]) => [className, [label, html('b', {}, size(bytes))]])),
  );
}

/** @returns {View} */
export function bytesView() {
  /** @type {{found: Asset[], folder: string, measure: Measure}} */
  const shown = {found: assets, folder: '', measure: 'stored'};
  const crumbs = html('nav', {class: 'crumbs', 'aria-label': 'Folder'});
  const pane = html('div', {class: 'pane'});

  /** @param {string} folder */
  function enter(folder) {
    shown.folder = folder;
    update();
    crumbs.querySelector('button')?.focus();
  }

  function update() {
    const {folder, measure} = shown;
    const members = shown.found.filter(({name}) => name.startsWith(folder));
    const groups = childrenOf(members, folder, measure);
    const steps = folder.match(/[^/]*\//g) ?? [];
    setChildren(
      crumbs,
      [index.title, ...steps].map((step, depth) =>
        html('button', {class: 'plain', click: () => enter(steps.slice(0, depth).join(''))}, step),
      ),
    );
    const map = html('div', {class: 'treemap', 'aria-hidden': true, style: `height: ${MAP_HEIGHT}px`});
    new ResizeObserver(
      () =>
        map.clientWidth > 0 &&
        setChildren(map, tiles(groups, folder, [0, 0, map.clientWidth, MAP_HEIGHT], measure, enter)),
    ).observe(map);
    const list = table(['Name', 'Assets', 'In the file', 'Decoded', ''], groups, (group) => [
      group.isFolder
        ? html(
            'button',
            {class: 'plain', title: group.name, click: () => enter(group.name)},
            group.name.slice(folder.length),
          )
        : [kindMark(group.members[0].kind), linkTo(group.members[0])],
      group.members.length,
      size(group.stored),
      size(group.decoded),
      html(
        'span',
        {class: 'bar'},
        html('i', {class: 'recovery', style: `width: ${percent(group[measure] / groups[0][measure])}`}),
      ),
    ]);
    list.classList.add('sizes');
    setChildren(pane, html('div', {class: 'stack'}, kindsCard(members, measure), map, card('Largest first', list)));
  }

  const measures = choice(
    'Count',
    [
      ['stored', 'Bytes in the file'],
      ['decoded', 'Bytes once decoded'],
    ],
    'stored',
    (value) => {
      shown.measure = /** @type {Measure} */ (value);
      update();
    },
  );
  return {
    element: html('div', {class: 'sheet'}, html('div', {class: 'toolbar'}, measures, crumbs), pane),
    show(found) {
      shown.found = found;
      update();
    },
  };
}
