// A skeleton's points through a motion, as poses.cpp encodes them.
/** @import {Poses, Skeleton} from 'page/types.js' */
import {bytesOf} from 'page/data.js';

/** @typedef {[number, number, number]} Point */

// Only a bone's name says what it is for.
const HANDLE_WORDS = ['ik', 'control', 'ctrl', 'pole', 'target'];
const MARK_WORDS = ['root', 'armature', 'rig'];

/**
 * @param {Uint8Array} bytes
 * @param {number} unit
 * @param {number} channelCount
 * @param {number} sampleCount
 */
function decode(bytes, unit, channelCount, sampleCount) {
  const values = new Float32Array(channelCount * sampleCount);
  for (let channel = 0, next = 0; channel < channelCount; channel++) {
    for (let sample = 0, position = 0, speed = 0; sample < sampleCount; sample++) {
      let zigzag = 0;
      for (let weight = 1, more = true; more; weight *= 128) {
        more = bytes[next] >= 128;
        zigzag += (bytes[next++] % 128) * weight;
      }
      speed += zigzag % 2 === 0 ? zigzag / 2 : -(zigzag + 1) / 2;
      position += speed;
      speed = sample === 0 ? 0 : speed;
      values[sample * channelCount + channel] = position * unit;
    }
  }
  return values;
}

/** @param {string} name */
const wordsOf = (name) =>
  name
    .replace(/([a-z0-9])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z]+/)
    .filter(Boolean);

/** @param {string} name */
function sideOf(name) {
  const words = wordsOf(name);
  return ['left', 'right'].find((side) => words.includes(side) || words.includes(side[0])) ?? 'middle';
}

export class Figure {
  /**
   * @param {Skeleton} skeleton
   * @param {Poses} poses
   * @param {number[]} samples The tick of each pose.
   */
  static async load(skeleton, poses, samples) {
    const channelCount = (skeleton.bones.length + skeleton.tipped.length) * 3;
    return new Figure(skeleton, decode(await bytesOf(poses.part), poses.unit, channelCount, samples.length), samples);
  }

  /**
   * @param {Skeleton} skeleton
   * @param {Float32Array} values
   * @param {number[]} samples
   */
  constructor({bones, tipped}, values, samples) {
    this.values = values;
    this.samples = samples;
    this.bones = bones;
    /** For each point, the bone that ends there, or -1. */
    this.parents = [...bones.map(({parent}) => parent), ...tipped];
    this.sides = this.parents.map((parent) => sideOf(bones[parent]?.name ?? ''));
    /** Whether a point belongs to a handle that an animator poses the body with. */
    this.isHandle = bones.map(({name}) => wordsOf(name).some((word) => HANDLE_WORDS.includes(word)));
    this.parents.forEach((parent, point) => (this.isHandle[point] ||= this.isHandle[parent] ?? false));
    const heads = bones.flatMap(({name}, bone) =>
      wordsOf(name).at(-1) === 'head' && !this.isHandle[bone] ? bone : [],
    );
    /** The point to draw a head around: the head bone's tip if it has one, or else its joint. */
    this.head = heads.length === 1 ? Math.max(heads[0], this.parents.indexOf(heads[0], bones.length)) : -1;
    /** @type {(bone: number) => boolean} */
    const isMark = (bone) =>
      bone < 0 || (wordsOf(bones[bone].name).some((word) => MARK_WORDS.includes(word)) && isMark(bones[bone].parent));
    /** A link that stretches is no limb, nor is the one from a mark on the floor to the hips. */
    this.isLimb = this.parents.map((parent, point) => {
      const lengths =
        parent < 0 ? [] : samples.map((_, sample) => distance(this.at(sample, point), this.at(sample, parent)));
      return (
        parent >= 0 && !isMark(parent) && !this.isHandle[point] && Math.min(...lengths) > 0.8 * Math.max(...lengths)
      );
    });
  }

  /**
   * @param {number} sample
   * @param {number} point
   * @returns {Point}
   */
  at(sample, point) {
    const first = (sample * this.parents.length + point) * 3;
    return [this.values[first], this.values[first + 1], this.values[first + 2]];
  }

  /** @param {number} sample */
  pose(sample) {
    return this.parents.map((_, point) => this.at(sample, point));
  }

  /**
   * Moves the whole figure, in every pose.
   * @param {(point: Point) => Point} move
   */
  transform(move) {
    for (let first = 0; first < this.values.length; first += 3) {
      this.values.set(move([this.values[first], this.values[first + 1], this.values[first + 2]]), first);
    }
  }
}

/**
 * @param {Point} a
 * @param {Point} b
 */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
