// The links between assets, in both directions.
/** @import {Asset} from 'page/types.js' */
import {assets, folderOf} from 'page/data.js';

/** @typedef {Asset | {name: string}} Vertex An asset, or any move of a category of one fighter. */
/** @typedef {{type: string, from: Asset, to: Vertex}} Edge */

/** @type {Map<string, Vertex>} */
const categories = new Map();
/** @type {Map<Vertex, Edge[]>} */
const outgoing = new Map();
/** @type {Map<Vertex, Edge[]>} */
const incoming = new Map();

/**
 * @param {Asset} from
 * @param {string} category
 */
function categoryVertex(from, category) {
  const key = `${folderOf(from)}\n${category}`;
  const vertex = categories.get(key) ?? {name: category === 'all' ? 'any move' : `any ${category} move`};
  categories.set(key, vertex);
  return vertex;
}

for (const from of assets) {
  for (const {type, to, category = ''} of from.links ?? []) {
    const edge = {type, from, to: to === undefined ? categoryVertex(from, category) : assets[to]};
    outgoing.get(from)?.push(edge) ?? outgoing.set(from, [edge]);
    incoming.get(edge.to)?.push(edge) ?? incoming.set(edge.to, [edge]);
  }
}

/** @param {Vertex} vertex */
export const linksFrom = (vertex) => outgoing.get(vertex) ?? [];

/** @param {Vertex} vertex */
export const linksInto = (vertex) => incoming.get(vertex) ?? [];

/**
 * All that is linked to a vertex by any path, the nearest first.
 * @param {Vertex} start
 */
export function connectedTo(start) {
  const reached = new Set([start]);
  for (const vertex of reached) {
    linksFrom(vertex).forEach(({to}) => reached.add(to));
    linksInto(vertex).forEach(({from}) => reached.add(from));
  }
  return [...reached];
}
