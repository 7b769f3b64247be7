// The graph of what follows what, with one card for each group of linked assets.
/** @import {Asset, View} from 'page/types.js' */
/** @import {Edge, Vertex} from 'page/links.js' */
/** @import {Place} from 'page/graph_layout.js' */
import {folderOf} from 'page/data.js';
import {fillGradually, html, setChildren, svg} from 'page/dom.js';
import {counted} from 'page/format.js';
import {layOut} from 'page/graph_layout.js';
import {connectedTo, linksFrom, linksInto} from 'page/links.js';
import {addressOf} from 'page/route.js';
import {card, emptyNote, legend, linkTo} from 'page/widgets.js';

const MOST_VERTICES = 200;
const [HEIGHT, ROW, GAP, MARGIN] = [24, 36, 72, 8];
const TYPES = ['next', 'loop', 'chain', 'on hit', 'on miss', 'spawn', 'switch', 'victim', 'parent'];

const typeClass = (/** @type {string} */ type) => `link-${type.replace(' ', '-')}`;

/**
 * The folders that all the names start with.
 * @param {Vertex[]} vertices
 */
function commonFolder(vertices) {
  const folders = vertices.flatMap((vertex) => ('id' in vertex ? folderOf(vertex) : []));
  return folders.reduce((common, folder) => {
    while (!folder.startsWith(common)) {
      common = common.replace(/[^/]*\/$/, '');
    }
    return common;
  });
}

/**
 * @param {Edge} edge
 * @param {Place[]} route
 * @param {number} width Of a vertex.
 */
function edgeElement(edge, route, width) {
  const points = route.map(({column, row, height}) => ({
    x: column * (width + GAP),
    y: MARGIN + (row + height / 2) * ROW,
  }));
  const [from, to] = [points[0], points[points.length - 1]];
  const top = (/** @type {{y: number}} */ {y}) => y - HEIGHT / 2;
  let shape = `M${from.x + width} ${from.y}`;
  let head = `M${to.x} ${to.y}l-8-4v8z`;
  if (edge.from === edge.to) {
    shape = `M${from.x + width - 8} ${top(from)}c2-14 26-6 14 6`;
    head = `M${from.x + width} ${top(from) + 9}l9 0-5-7z`;
  } else if (to.x <= from.x) {
    const [start, end] = [from.x + 16, to.x + width - 24];
    shape = `M${start} ${top(from)}C${start} ${top(from) - 18} ${end} ${top(to) - 22} ${end} ${top(to) - 2}`;
    head = `M${end} ${top(to)}l-4-7h8z`;
  } else {
    shape += points
      .slice(1)
      .map(
        ({x, y}, step) =>
          `C${x - GAP / 2} ${points[step].y} ${x - GAP / 2} ${y} ${x - 7} ${y}${x === to.x ? '' : `H${x + width}`}`,
      )
      .join('');
  }
  return svg(
    'g',
    {class: `edge ${typeClass(edge.type)}`},
    svg('title', {}, `${edge.from.name}, ${edge.type}: ${edge.to.name}`),
    svg('path', {d: shape}),
    svg('path', {class: 'head', d: head}),
  );
}

/**
 * @param {Vertex[]} group
 * @param {Asset} [current]
 */
function graphCard(group, current) {
  const vertices = group.slice(0, MOST_VERTICES);
  const folder = commonFolder(vertices);
  const labelOf = (/** @type {Vertex} */ vertex) =>
    'id' in vertex ? [vertex.name.slice(folder.length), vertex.move?.input].filter(Boolean).join(' · ') : vertex.name;
  const width = Math.min(230, 26 + 7.2 * Math.max(4, ...vertices.map((vertex) => labelOf(vertex).length)));
  const {places, routes} = layOut(vertices);
  const boxes = new Map(
    [...places].map(([vertex, {column, row}]) => [
      vertex,
      {x: column * (width + GAP), y: MARGIN + (row + 0.5) * ROW - HEIGHT / 2},
    ]),
  );
  const edges = new Map([...routes].map(([edge, route]) => [edge, edgeElement(edge, route, width)]));
  const highlight = (/** @type {Vertex | undefined} */ vertex) =>
    edges.forEach((element, {from, to}) =>
      element.classList.toggle('dim', Boolean(vertex) && from !== vertex && to !== vertex),
    );
  const nodes = [...boxes]
    .sort(([, a], [, b]) => a.x - b.x || a.y - b.y)
    .map(([vertex, {x, y}]) =>
      html(
        'a',
        {
          class: `node ${'id' in vertex && vertex.move?.hits ? 'hits' : ''}`,
          title: vertex.name,
          style: `left: ${x}px; top: ${y}px; width: ${width}px`,
          href: 'id' in vertex && addressOf('assets', vertex),
          'aria-current': vertex === current,
          pointerenter: () => highlight(vertex),
          focus: () => highlight(vertex),
          pointerleave: () => highlight(undefined),
          blur: () => highlight(undefined),
        },
        labelOf(vertex),
      ),
    );
  const right = Math.max(...[...boxes.values()].map(({x}) => x)) + width + 26;
  const bottom =
    MARGIN + ROW * [...routes.values()].flat().reduce((most, {row, height}) => Math.max(most, row + height), 0);
  const note =
    group.length > vertices.length &&
    html('span', {class: 'muted'}, `The ${vertices.length} nearest to ${group[0].name}, of ${group.length}`);
  return card(
    [folder.slice(0, -1) || counted(group.length, 'asset'), note],
    html('div', {class: 'graph'}, svg('svg', {width: right, height: bottom}, [...edges.values()]), nodes),
  );
}

/**
 * @param {Asset[]} found
 * @param {Asset} [current] Its group comes first.
 */
function groupsOf(found, current) {
  /** @type {Set<Vertex>} */
  const seen = new Set();
  return [...(current && found.includes(current) ? [current] : []), ...found].flatMap((asset) => {
    if (seen.has(asset) || linksFrom(asset).length + linksInto(asset).length === 0) {
      return [];
    }
    const group = connectedTo(asset);
    group.forEach((vertex) => seen.add(vertex));
    return [group];
  });
}

/** @returns {View} */
export function linksView() {
  const toolbar = html('div', {class: 'toolbar'});
  const pane = html('div', {class: 'pane'});
  return {
    element: html('div', {class: 'sheet'}, toolbar, pane),
    show(found, current) {
      const groups = groupsOf(found, current);
      const graphs = groups.filter((group) => group.length > 1);
      const loops = /** @type {Asset[]} */ (groups.filter((group) => group.length === 1).flat());
      const types = new Set(
        groups
          .flat()
          .flatMap(linksFrom)
          .map(({type}) => type),
      );
      setChildren(
        toolbar,
        html('span', {class: 'muted', role: 'status'}, counted(graphs.length, 'group')),
        legend(TYPES.filter((type) => types.has(type)).map((type) => [typeClass(type), type])),
      );
      const loopList = fillGradually(html('div', {class: 'chips'}), loops, 200, (asset) =>
        html('span', {}, linkTo(asset)),
      );
      setChildren(
        pane,
        groups.length === 0 && emptyNote('Nothing here has links.'),
        html(
          'div',
          {class: 'stack'},
          fillGradually(html('div', {class: 'flow'}), graphs, 24, (group) => graphCard(group, current)),
          loops.length > 0 && card('Linked only to themselves', loopList),
        ),
      );
      pane.scrollTop = 0;
    },
  };
}
