// Puts a graph in columns, so that links run from left to right unless they close a cycle.
/** @import {Edge, Vertex} from 'page/links.js' */
import {linksFrom, linksInto} from 'page/links.js';

/**
 * A vertex's place, or one that a long link passes through. Rows may be fractions.
 * @typedef {{column: number, row: number, height: number, before: Place[], after: Place[]}} Place
 */

const PASSAGE_HEIGHT = 0.3; // in rows

/** @param {Vertex[]} vertices */
function columnsOf(vertices) {
  const members = new Set(vertices);
  /** @type {Map<Vertex, number>} */
  const columns = new Map();
  /** @type {Vertex[]} */
  const lastFirst = [];
  /** @type {(vertex: Vertex) => number} */
  const visit = (vertex) => {
    if (members.has(vertex) && !columns.has(vertex)) {
      columns.set(vertex, 1); // while its successors are visited, so that a cycle ends here
      columns.set(vertex, Math.min(1, ...linksFrom(vertex).map(({to}) => visit(to))) - 1);
      lastFirst.push(vertex);
    }
    return columns.get(vertex) ?? 1;
  };
  vertices.forEach(visit);
  // Each now lies as far right as it can, and moves back to just after what leads to it.
  for (const vertex of lastFirst.reverse()) {
    const earlier = linksInto(vertex)
      .map(({from}) => visit(from))
      .filter((column) => column < visit(vertex));
    columns.set(vertex, earlier.length > 0 ? Math.max(...earlier) + 1 : visit(vertex));
  }
  const first = Math.min(...columns.values());
  return new Map(vertices.map((vertex) => [vertex, visit(vertex) - first]));
}

/**
 * Moves the places of a column towards the mean of their neighbours, which undoes most crossings.
 * @param {Place[]} column
 * @param {'before' | 'after'} side
 * @param {number} room
 */
function settle(column, side, room) {
  const wishes = column.map((place) => {
    const middles = (place[side].length > 0 ? place[side] : [place]).map(({row, height}) => row + height / 2);
    return {place, middle: middles.reduce((a, b) => a + b) / middles.length};
  });
  let [free, needed] = [0, heightOf(column)];
  for (const {place, middle} of wishes.sort((a, b) => a.middle - b.middle)) {
    place.row = Math.min(Math.max(free, middle - place.height / 2), room - needed);
    free = place.row + place.height;
    needed -= place.height;
  }
}

/** @param {Place[]} column */
const heightOf = (column) => column.reduce((sum, {height}) => sum + height, 0);

/**
 * @param {Vertex[]} vertices
 * @returns {{places: Map<Vertex, Place>, routes: Map<Edge, Place[]>}}
 */
export function layOut(vertices) {
  /** @type {Place[][]} */
  const columns = [];
  const addPlace = (/** @type {number} */ column, /** @type {number} */ height) => {
    /** @type {Place} */
    const place = {column, row: 0, height, before: [], after: []};
    (columns[column] ??= []).push(place);
    return place;
  };
  const places = new Map([...columnsOf(vertices)].map(([vertex, column]) => [vertex, addPlace(column, 1)]));
  /** @type {Map<Edge, Place[]>} */
  const routes = new Map();
  for (const edge of vertices.flatMap(linksFrom)) {
    const [from, to] = [places.get(edge.from), places.get(edge.to)];
    if (from && to) {
      const passages = Array.from({length: to.column - from.column - 1}, (_, step) =>
        addPlace(from.column + 1 + step, PASSAGE_HEIGHT),
      );
      const route = [from, ...passages, to];
      for (let step = 1; step < route.length && to.column > from.column; step++) {
        route[step - 1].after.push(route[step]);
        route[step].before.push(route[step - 1]);
      }
      routes.set(edge, route);
    }
  }
  const filled = columns.filter(Boolean);
  const room = Math.max(...filled.map(heightOf));
  for (let sweep = 0; sweep < 2; sweep++) {
    [...filled].reverse().forEach((column) => settle(column, 'after', room));
    filled.forEach((column) => settle(column, 'before', room));
  }
  return {places, routes};
}
