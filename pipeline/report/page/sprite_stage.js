// Draws a clip's steps, with their boxes and hit points.
/** @import {Asset, Cel, Clip, Image, Pair, Rectangle, Stage, State, Step} from 'page/types.js' */
/** @import {Pixels} from 'page/pictures.js' */
import {assets, detailsOf, folderOf, memberOf} from 'page/data.js';
import {color, contextOf, html} from 'page/dom.js';
import {indexAt, spriteLetter} from 'page/format.js';
import {readCel, readPixels} from 'page/pictures.js';
import {remember, setting} from 'page/settings.js';
import {drawFloor, drawOverlays, fit} from 'page/sprite_overlays.js';
import {StageCanvas} from 'page/stage.js';

const THUMBNAIL = 72;

/** @typedef {{pixels?: Pixels, bounds: Rectangle}} LoadedCel */

/**
 * @param {Cel} cel
 * @param {Image} [image]
 * @returns {Promise<LoadedCel>}
 */
async function loadCel(cel, image) {
  const pixels = image?.pictures[cel.picture] && (await readCel(image, cel));
  const [x, y, width, height] = pixels?.bounds() ?? [0, 0, cel.source?.[2] ?? 0, cel.source?.[3] ?? 0];
  return {pixels, bounds: [cel.at[0] + x, cel.at[1] + y, width, height]};
}

/**
 * Boxes count from the body's centre, which only the game's code knows. This takes the middle of a resting frame.
 * @param {Asset} asset
 */
async function guessCentreHeight(asset) {
  const folder = folderOf(asset);
  const siblings = assets.filter(
    (other) => other.kind === 'clip' && other.name.startsWith(folder) && folderOf(other) === folder,
  );
  const resting = await detailsOf(
    (siblings.find((other) => /^(idle|stand)$/i.test(memberOf(other))) ?? siblings[0]).id,
  );
  const cel = resting.states[0]?.cel;
  if (!cel || resting.isOmf) {
    return 0;
  }
  const {bounds} = await loadCel(cel, resting.image === undefined ? undefined : await detailsOf(resting.image));
  return Math.round(-bounds[1] - bounds[3] / 2);
}

/** A clip with its pixels. Its origin is an OMF object's position, or else the middle of the canvas's bottom edge. */
class Scene {
  /** @type {(LoadedCel | undefined)[]} By state. */
  cels = [];
  /** @type {Pixels | undefined} */
  background;
  centreHeight = 0;

  /** @param {Clip} clip */
  constructor(clip) {
    this.clip = clip;
  }

  /** @param {Image} [image] */
  async load(image) {
    const {states, background} = this.clip;
    /** @type {Map<string, Promise<LoadedCel>>} */
    const loading = new Map();
    this.cels = await Promise.all(
      states.map(({cel}) => {
        const key = JSON.stringify(cel);
        return cel && (loading.get(key) ?? loading.set(key, loadCel(cel, image)).get(key));
      }),
    );
    this.background = background === undefined ? undefined : await readPixels(await detailsOf(background), 0);
  }

  /** @returns {Rectangle[]} All that the clip ever covers, its travel aside. */
  extents() {
    const drawn = this.clip.steps.flatMap(({state: number, scale = [1, 1]}) => {
      const {offset = [0, 0], hits = [], inertBox} = this.clip.states[number];
      const [x, y, width, height] = this.cels[number]?.bounds ?? [0, 0, 0, 0];
      const [flipX, flipY] = scale.map(Math.sign);
      const boxes = [inertBox, ...hits.map(({box}) => box)].filter((box) => box !== undefined);
      return /** @type {Rectangle[]} */ ([
        [offset[0] + x * flipX, offset[1] + y * flipY, width * flipX, height * flipY],
        ...boxes.map(([left, top, across, down]) => [left, top - this.centreHeight, across, down]),
        ...hits.flatMap(({points = []}) => points.map(([left, top]) => [left * flipX, top, 1, 1])),
      ]);
    });
    return [...drawn, ...(this.clip.slices ?? []).map(({box}) => box)];
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Step} step
   */
  drawCel(context, {state: number, scale = [1, 1], opacity = 255, blend}) {
    const {cel, offset = [0, 0]} = this.clip.states[number];
    const loaded = this.cels[number];
    context.save();
    context.translate(...offset);
    // A flip is about the object's position, and a change of size about the sprite's middle.
    const [x, y, width, height] = loaded?.bounds ?? [0, 0, 0, 0];
    context.scale(Math.sign(scale[0]), Math.sign(scale[1]));
    context.translate(x + width / 2, y + height / 2);
    context.scale(Math.abs(scale[0]), Math.abs(scale[1]));
    context.translate(-x - width / 2, -y - height / 2);
    context.imageSmoothingEnabled = context.getTransform().a ** 2 < 1;
    context.globalAlpha = opacity / 255;
    if (cel && loaded?.pixels) {
      context.drawImage(loaded.pixels.canvas(this.clip.blends[blend ?? -1]), ...cel.at);
    } else if (loaded) {
      context.fillStyle = color('line');
      context.fillRect(...loaded.bounds);
    }
    context.restore();
  }
}

/**
 * With no sprites, the letter still shows the timing.
 * @param {CanvasRenderingContext2D} context
 * @param {State} state
 */
function drawLetter(context, {sprite = 0}) {
  const {width, height} = context.canvas;
  context.font = `600 ${height / 2.5}px system-ui, sans-serif`;
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  context.fillStyle = color('faint');
  context.fillText(spriteLetter(sprite), width / 2, height / 2);
}

/**
 * @param {Asset} asset
 * @param {Scene} scene
 * @param {() => void} onChange
 */
async function centreControl(asset, scene, onChange) {
  const name = `centre ${folderOf(asset)}`;
  scene.centreHeight = Number(setting(name) ?? (await guessCentreHeight(asset)));
  const input = html('input', {
    type: 'number',
    name: 'centre',
    value: scene.centreHeight,
    input: () => {
      scene.centreHeight = Number(input.value);
      remember(name, input.value);
      onChange();
    },
  });
  const title =
    'Boxes count from the centre of the body. Only the game knows its height above the bottom of the ' +
    'canvas, so this starts as a guess.';
  return html('label', {title}, 'Centre height', input);
}

/**
 * @param {Asset} asset
 * @param {Clip} clip
 * @returns {Promise<Stage>}
 */
export async function spriteStage(asset, clip) {
  const image = clip.image === undefined ? undefined : await detailsOf(clip.image);
  const scene = new Scene(clip);
  await scene.load(image);
  const stepStarts = clip.steps.map(({at}) => at);
  const onlyLetters = clip.isOmf && !image;
  const hasBoxes = clip.states.some(({hits, inertBox}) => inertBox || hits?.[0].box);
  let step = clip.steps[0];
  /** @type {Rectangle[]} */
  let extents = [];

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Step} shown
   * @param {boolean} withOverlays
   */
  function drawObject(context, shown, withOverlays) {
    scene.drawCel(context, shown);
    if (withOverlays) {
      drawOverlays(context, clip, shown, scene.centreHeight);
    }
  }

  const stage = new StageCanvas(`${asset.name}, playing`, onlyLetters ? '' : 'Boxes', (context) => {
    const position = step.position ?? /** @type {Pair} */ ([0, 0]);
    if (onlyLetters) {
      drawLetter(context, clip.states[step.state]);
    } else if (scene.background && clip.start) {
      fit(context, [[0, 0, scene.background.width, scene.background.height]], 0.84, stage.zoom);
      context.imageSmoothingEnabled = false;
      context.drawImage(scene.background.canvas(clip.blends[step.blend ?? -1]), 0, 0);
      context.translate(clip.start[0] + position[0], clip.start[1] + position[1]);
      drawObject(context, step, stage.showsOverlays);
    } else {
      // The view follows the character, so its travel shows in the floor.
      fit(context, [...extents, [0, 0, 0, 0]], 0.76, stage.zoom);
      drawFloor(context, position);
      drawObject(context, step, stage.showsOverlays);
    }
  });
  if (hasBoxes) {
    stage.controls.append(await centreControl(asset, scene, () => stage.repaint()));
  }
  extents = scene.extents();
  stage.say(!image && 'The pack has no pixels for this clip.', image?.standIn && 'The colours are stand-ins.');

  /** @param {Step} shown */
  async function thumbnail(shown) {
    const side = Math.round(THUMBNAIL * devicePixelRatio);
    const context = contextOf(html('canvas', {width: side, height: side}));
    fit(context, extents, 0.94, 1, false);
    drawObject(context, shown, true);
    return onlyLetters ? html('b', {}, spriteLetter(clip.states[shown.state].sprite ?? 0)) : context.canvas;
  }

  return {
    element: stage.element,
    thumbnail,
    onKey: (event) => stage.onKey(event),
    draw(tick) {
      const now = clip.steps[indexAt(stepStarts, tick)];
      if (now !== step) {
        step = now;
        stage.repaint();
      }
    },
  };
}
