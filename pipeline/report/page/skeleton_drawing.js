// Draws figures on a floor, from a camera that circles them. Y is up.
/** @import {Figure, Point} from 'page/figure.js' */
import {color} from 'page/dom.js';
import {distance} from 'page/figure.js';
import {indexAt, roundStep} from 'page/format.js';

const EYE_DISTANCE = 5; // in radii of what is shown

/** @typedef {{yaw: number, pitch: number}} Orbit */
/** @typedef {{centre: Point, radius: number}} Sphere */
/** @typedef {(point: Point) => Point} Projection To the screen, and the pixels that a unit takes there. */

/**
 * @param {Point[]} points
 * @returns {Sphere & {lowest: number}}
 */
function boundsOf(points) {
  const least = points.reduce((a, b) => [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.min(a[2], b[2])]);
  const most = points.reduce((a, b) => [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.max(a[2], b[2])]);
  const centre = /** @type {Point} */ (least.map((value, axis) => (value + most[axis]) / 2));
  return {
    centre,
    radius: points.reduce((far, point) => Math.max(far, distance(point, centre)), 0) || 1,
    lowest: least[1],
  };
}

/** Keeps the figures in sight: from one place if they stay near it, and else by following them. */
export class Framing {
  /** @param {Figure[]} figures The first sets the times. */
  constructor(figures) {
    this.samples = figures[0].samples;
    const bodyOf = (/** @type {Figure} */ figure, /** @type {number} */ tick) => {
      const pose = figure.pose(indexAt(figure.samples, tick));
      const body = pose.filter((_, point) => figure.isLimb[point]);
      return body.length > 1 ? [...body, pose[figure.parents[figure.isLimb.indexOf(true)]]] : pose;
    };
    const poses = this.samples.map((tick) => figures.flatMap((figure) => bodyOf(figure, tick)));
    this.each = poses.map(boundsOf);
    this.whole = boundsOf(poses.flat());
    this.size = this.each.reduce((most, {radius}) => Math.max(most, radius), 0);
    this.floor = this.whole.lowest > 0 && this.whole.lowest < this.size ? 0 : this.whole.lowest;
  }

  /**
   * @param {number} tick
   * @returns {Sphere}
   */
  at(tick) {
    if (this.whole.radius < 1.4 * this.size) {
      return this.whole;
    }
    const sample = indexAt(this.samples, tick);
    const near = this.each.slice(Math.max(0, sample - 6), sample + 7);
    const mean = (/** @type {number} */ axis) => near.reduce((sum, {centre}) => sum + centre[axis], 0) / near.length;
    return {centre: [mean(0), mean(1), mean(2)], radius: 1.15 * this.size};
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Sphere} sphere
 * @param {Orbit} orbit
 * @param {number} zoom
 * @returns {Projection}
 */
export function projection({width, height}, {centre, radius}, {yaw, pitch}, zoom) {
  const scale = (0.41 * Math.min(width, height) * zoom) / radius;
  return (point) => {
    const [x, y, z] = point.map((value, axis) => value - centre[axis]);
    const [across, near] = [x * Math.cos(yaw) - z * Math.sin(yaw), x * Math.sin(yaw) + z * Math.cos(yaw)];
    const [up, depth] = [y * Math.cos(pitch) - near * Math.sin(pitch), y * Math.sin(pitch) + near * Math.cos(pitch)];
    const size = scale / Math.max(0.1, 1 - depth / (EYE_DISTANCE * radius));
    return [width / 2 + across * size, height / 2 - up * size, size];
  };
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Point[]} points On the screen.
 * @param {number} width
 */
function line(context, points, width) {
  context.beginPath();
  points.forEach(([x, y], position) => context.lineTo(x + position / 1000, y)); // a line of no length is not drawn
  context.lineWidth = width;
  context.stroke();
}

/**
 * A grid that fades with distance.
 * @param {CanvasRenderingContext2D} context
 * @param {Projection} project
 * @param {Sphere} sphere
 * @param {number} y
 */
export function drawGrid(context, project, {centre, radius}, y) {
  const step = roundStep(radius / 4);
  const reach = 2.4 * radius;
  const lines = (/** @type {number} */ middle) =>
    Array.from(
      {length: Math.ceil((2 * reach) / step)},
      (_, count) => (Math.ceil((middle - reach) / step) + count) * step,
    );
  context.strokeStyle = color('faint');
  for (const x of lines(centre[0])) {
    for (const z of lines(centre[2])) {
      context.globalAlpha = 0.6 * Math.max(0, 1 - Math.hypot(x - centre[0], z - centre[2]) / reach);
      line(context, [project([x + step, y, z]), project([x, y, z]), project([x, y, z + step])], devicePixelRatio);
    }
  }
  context.globalAlpha = 1;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Projection} project
 * @param {Point[]} path
 */
export function drawTrail(context, project, path) {
  context.strokeStyle = color('active');
  context.globalAlpha = 0.4;
  line(context, path.map(project), 2 * devicePixelRatio);
  context.globalAlpha = 1;
}

/** @typedef {{figure: Figure, sample: number, lit: Set<number>, isVictim: boolean}} Actor */

/** @typedef {{ends: Point[], girth: number, paint: string}} Stroke A girth of 0 is a hairline. */

/**
 * @param {Actor} actor
 * @param {number} size The radius of the figures.
 * @returns {Stroke[]}
 */
function strokesOf({figure, sample, lit, isVictim}, size) {
  const pose = figure.pose(sample);
  const paintOf = (/** @type {number} */ bone, /** @type {string} */ side) =>
    lit.has(bone) ? 'active' : isVictim ? 'victim' : side;
  const hasLimbs = figure.isLimb.includes(true);
  return figure.parents.flatMap((parent, point) => {
    /** @type {Stroke[]} */
    const strokes = [];
    if (parent >= 0 && (!figure.isHandle[point] || lit.has(parent))) {
      const girth = Math.min(size * 0.055, size * 0.015 + distance(pose[parent], pose[point]) * 0.15);
      strokes.push({
        ends: [pose[parent], pose[point]],
        girth: figure.isLimb[point] ? girth : 0,
        paint: paintOf(parent, figure.sides[point]),
      });
    }
    if (point === figure.head || !hasLimbs) {
      strokes.push({
        ends: [pose[point], pose[point]],
        girth: size * (hasLimbs ? 0.16 : 0.08),
        paint: paintOf(point < figure.bones.length ? point : parent, 'middle'),
      });
    }
    return strokes;
  });
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Projection} project
 * @param {Actor[]} actors
 * @param {Framing} framing
 */
export function drawActors(context, project, actors, {floor, size}) {
  const strokes = actors.flatMap((actor) => strokesOf(actor, size));
  const colors = Object.fromEntries([...new Set(strokes.map(({paint}) => paint))].map((name) => [name, color(name)]));
  context.lineCap = context.lineJoin = 'round';
  context.strokeStyle = color('shadow');
  for (const {ends, girth} of strokes.filter(({girth}) => girth > 0)) {
    const shadow = ends.map(([x, , z]) => project([x, floor, z]));
    line(context, shadow, girth * shadow[0][2]);
  }
  const furthestFirst = strokes
    .map((stroke) => ({...stroke, ends: stroke.ends.map(project)}))
    .sort((a, b) => a.ends[0][2] + a.ends[1][2] - b.ends[0][2] - b.ends[1][2]);
  for (const {ends, girth, paint} of furthestFirst) {
    const width = Math.max(girth * ends[0][2], devicePixelRatio);
    context.strokeStyle = colors[paint];
    if (paint === 'active') {
      context.globalAlpha = 0.25;
      line(context, ends, 2.6 * width);
      context.globalAlpha = 1;
    }
    line(context, ends, width);
  }
}
