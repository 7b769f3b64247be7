// A skeleton at rest or in a motion, in a view that can be turned.
/** @import {Asset, Motion, Rig, Skeleton, Stage} from 'page/types.js' */
/** @import {Actor} from 'page/skeleton_drawing.js' */
import {assets, detailsOf, folderOf} from 'page/data.js';
import {html} from 'page/dom.js';
import {Figure} from 'page/figure.js';
import {clamp, indexAt} from 'page/format.js';
import {remember, setting} from 'page/settings.js';
import {Framing, drawActors, drawGrid, drawTrail, projection} from 'page/skeleton_drawing.js';
import {StageCanvas} from 'page/stage.js';
import {choice, emptyNote, legend, linkTo} from 'page/widgets.js';

const FIRST_ORBIT = {yaw: -1, pitch: 0.25};
const orbit = {...FIRST_ORBIT}; // carries over from one asset to the next

/** @type {Record<string, (point: [number, number, number]) => [number, number, number]>} */
const standUp = {
  X: ([x, y, z]) => [-y, x, z],
  Y: (point) => point,
  Z: ([x, y, z]) => [-x, z, y],
};

/** Shows some figures, of which the first attacks and any other is its victim. */
class SkeletonStage {
  tick = 0;
  /** @type {{figures: Figure[], framing: Framing} | undefined} */
  shown;
  /** @type {(tick: number) => Set<number>} */
  litAt = () => new Set();
  /** @type {number[]} The points that leave a trail. */
  trailed = [];

  /**
   * @param {Asset} asset
   * @param {string} firstUp
   * @param {boolean} hasTrails
   * @param {() => Promise<Figure[]>} load
   */
  constructor(asset, firstUp, hasTrails, load) {
    const upSetting = `up ${asset.kind} ${folderOf(asset)}`;
    this.load = load;
    this.up = setting(upSetting) ?? firstUp;
    this.stage = new StageCanvas(`${asset.name}, as a stick figure`, hasTrails ? 'Trails' : '', (context) =>
      this.#paint(context),
    );
    this.element = this.stage.element;
    this.stage.controls.append(
      choice(
        'Up',
        Object.keys(standUp).map((axis) => [axis, axis]),
        this.up,
        (axis) => {
          remember(upSetting, (this.up = axis));
          this.reload();
        },
      ),
    );
    this.stage.canvas.classList.add('turnable');
    this.stage.canvas.addEventListener('pointermove', (event) => {
      if (event.buttons === 1) {
        this.stage.canvas.setPointerCapture(event.pointerId);
        this.#turn(-event.movementX / 150, event.movementY / 150);
      }
    });
  }

  async reload() {
    const figures = await this.load();
    figures.forEach((figure) => figure.transform(standUp[this.up]));
    this.shown = figures[0]?.parents.length ? {figures, framing: new Framing(figures)} : undefined;
    this.stage.repaint();
  }

  draw = (/** @type {number} */ tick) => {
    const samples = this.shown?.framing.samples ?? [];
    const hasMoved = indexAt(samples, tick) !== indexAt(samples, this.tick);
    this.tick = tick;
    if (hasMoved) {
      this.stage.repaint();
    }
  };

  onKey = (/** @type {KeyboardEvent} */ event) => {
    /** @type {Record<string, [number, number] | undefined>} */
    const turns = {a: [0.15, 0], d: [-0.15, 0], w: [0, -0.15], s: [0, 0.15]};
    const turn = turns[event.key];
    if (turn) {
      this.#turn(...turn);
    } else if (event.key === '0') {
      Object.assign(orbit, FIRST_ORBIT);
    }
    return Boolean(turn) || this.stage.onKey(event);
  };

  /**
   * @param {number} yaw
   * @param {number} pitch
   */
  #turn(yaw, pitch) {
    orbit.yaw += yaw;
    orbit.pitch = clamp(orbit.pitch + pitch, -Math.PI / 2, Math.PI / 2);
    this.stage.repaint();
  }

  /** @param {CanvasRenderingContext2D} context */
  #paint(context) {
    if (!this.shown) {
      return;
    }
    const {figures, framing} = this.shown;
    const sphere = framing.at(this.tick);
    const project = projection(context.canvas, sphere, orbit, this.stage.zoom);
    drawGrid(context, project, sphere, framing.floor);
    for (const point of this.stage.showsOverlays ? this.trailed : []) {
      drawTrail(
        context,
        project,
        figures[0].samples.map((_, sample) => figures[0].at(sample, point)),
      );
    }
    /** @type {Actor[]} */
    const actors = figures.map((figure, position) => ({
      figure,
      sample: indexAt(figure.samples, this.tick),
      lit: position === 0 ? this.litAt(this.tick) : new Set(),
      isVictim: position > 0,
    }));
    drawActors(context, project, actors, framing);
  }
}

/**
 * @param {Asset} asset
 * @param {Skeleton} skeleton
 * @returns {Promise<Stage>}
 */
export async function restStage(asset, skeleton) {
  const load = async () => [await Figure.load(skeleton, skeleton.rest, [0])];
  const stage = new SkeletonStage(asset, skeleton.up, false, load);
  stage.stage.say('The rest pose. Drag to turn.');
  await stage.reload();
  return stage;
}

/**
 * @param {Motion} motion
 * @param {Rig} rig
 */
async function loadVictim({victim}, rig) {
  const motion = victim && (await detailsOf(victim.motion));
  const theirs = motion?.rigs.find(({skeleton}) => skeleton === rig.skeleton) ?? motion?.rigs[0];
  if (!victim || !motion || !theirs || motion.samples.length === 0) {
    return [];
  }
  const figure = await Figure.load(await detailsOf(theirs.skeleton), theirs, motion.samples);
  const [cos, sin, [left, up, ahead]] = [Math.cos(victim.facing), Math.sin(victim.facing), victim.position];
  figure.transform(([x, y, z]) => [left + x * cos + z * sin, up + y, ahead + z * cos - x * sin]);
  return [figure];
}

/**
 * @param {Asset} asset
 * @param {Motion} motion
 * @returns {Promise<Stage>}
 */
export async function motionStage(asset, motion) {
  if (motion.rigs.length === 0) {
    const note = emptyNote('No skeleton in the pack fits this motion’s tracks.');
    return {element: html('div', {class: 'stage blank'}, note), draw() {}};
  }
  const stepStarts = motion.steps.map(({at}) => at);
  const allHits = motion.states.flatMap(({hits = []}) => hits);
  let rig = motion.rigs[0];
  const bonesOf = (/** @type {typeof allHits} */ hits) =>
    new Set(hits.flatMap(({tracks = []}) => tracks.map((track) => rig.trackBones[track])).filter((bone) => bone >= 0));

  /** @type {SkeletonStage} */
  const stage = new SkeletonStage(asset, rig.up, allHits.length > 0, async () => {
    const figure = await Figure.load(await detailsOf(rig.skeleton), rig, motion.samples);
    const victims = await loadVictim(motion, rig);
    const attacking = bonesOf(allHits);
    stage.trailed = [...attacking].filter((bone) => !attacking.has(figure.parents.indexOf(bone)));
    const bound = rig.trackBones.filter((bone) => bone >= 0).length;
    const sides = ['left', 'right'].filter((side) => figure.sides.includes(side));
    stage.stage.say(
      legend(
        [...sides, ...(attacking.size > 0 ? ['active'] : []), ...victims.map(() => 'victim')].map((name) => [
          name,
          name === 'active' ? 'attacking' : name,
        ]),
      ),
      'On ',
      linkTo(assets[rig.skeleton]),
      rig.guess &&
        `, which is a guess: the motion names no skeleton, and ${bound} of its ${rig.trackBones.length} tracks fit.`,
    );
    return [figure, ...victims];
  });
  stage.litAt = (tick) => bonesOf(motion.states[motion.steps[indexAt(stepStarts, tick)].state].hits ?? []);
  if (motion.rigs.length > 1) {
    const names = motion.rigs.map(
      ({skeleton}, position) => /** @type {[string, string]} */ ([String(position), assets[skeleton].name]),
    );
    stage.stage.controls.append(
      choice('Skeleton', names, '0', (position) => {
        rig = motion.rigs[Number(position)];
        stage.reload();
      }),
    );
  }
  await stage.reload();
  return stage;
}
