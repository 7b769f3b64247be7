// The data that the C++ in the folder above writes. Assets go by their number in the pack, and times are in ticks of
// playback. In two dimensions, y points down.

/** @typedef {[number, number]} Pair */
/** @typedef {[x: number, y: number, width: number, height: number]} Rectangle */

/**
 * @typedef {object} Index
 * @property {string} title
 * @property {string} version
 * @property {number} fileSize
 * @property {number} throwRange
 * @property {number} runLength Assets in each part of details.
 * @property {string[]} details
 * @property {Record<string, string>} tags What each One Must Fall tag means.
 */

/**
 * @typedef {object} Asset
 * @property {number} id
 * @property {string} name
 * @property {string} kind
 * @property {number} stored Its share of the file.
 * @property {number} decoded
 * @property {Move} [move]
 * @property {Link[]} [links]
 * @property {number} [throws] A moveset's situations.
 * @property {number} [traps] Those with the trap.
 */

/** @typedef {{type: string, to?: number, category?: string}} Link */

/**
 * @typedef {{unit: string, tickSeconds: number, total: number, loops: boolean}
 *   & Partial<Record<'startup' | 'active' | 'recovery' | 'damage' | 'stun' | 'onHit' | 'onBlock', number>>
 *   & Partial<Record<'input' | 'type' | 'activeText' | 'damageText' | 'onHitText' | 'onBlockText', string>>
 *   & Partial<Record<'invulnerableText' | 'cancelText', string>>
 *   & Partial<Record<'hits' | 'invulnerable' | 'cancel', Pair[]>>} Move
 */

/**
 * @typedef {object} Hit
 * @property {number} damage
 * @property {number} stun
 * @property {string} flags
 * @property {number[]} [knockback]
 * @property {Rectangle} [box]
 * @property {Pair[]} [points]
 * @property {number[]} [tracks]
 * @property {string[]} [bones] The names of the tracks.
 */

/**
 * Part of a picture, and where it goes: from the object's position in One Must Fall, and otherwise from the middle of
 * the canvas's bottom edge.
 * @typedef {{picture: number, at: Pair, source?: Rectangle, turned?: boolean}} Cel
 */

/**
 * @typedef {object} State
 * @property {boolean} armored
 * @property {string[]} [immuneTo]
 * @property {string[]} [cancelsInto]
 * @property {Hit[]} [hits]
 * @property {number} [frame]
 * @property {number} [sprite]
 * @property {[string, number | null][]} [tags]
 * @property {[label: string, text: string]} [movement]
 * @property {Pair} [offset]
 * @property {Cel} [cel]
 * @property {Rectangle} [inertBox]
 */

/** @typedef {{at: number, state: number, position?: Pair, scale?: Pair, opacity?: number, blend?: number}} Step */
/** @typedef {{first: number, colors: string}} Blend */

/**
 * @typedef {object} Playback
 * @property {number} end
 * @property {number} [loopStart]
 * @property {State[]} states
 * @property {Step[]} steps
 * @property {{at: number, type: string, text: string}[]} events
 */

/**
 * @typedef {object} ClipFields
 * @property {boolean} isOmf
 * @property {number} frameCount
 * @property {Blend[]} blends
 * @property {number} [image]
 * @property {number} [background]
 * @property {Pair} [start] Where a scene's animation lies on the background.
 * @property {{name: string, first: number, last: number, box: Rectangle}[]} [slices]
 */
/** @typedef {Playback & ClipFields} Clip */

/** @typedef {{unit: number, part: string}} Poses */
/** @typedef {Poses & {skeleton: number, guess: boolean, up: string, trackBones: number[]}} Rig */
/** @typedef {{motion: number, position: number[], facing: number}} Victim */
/** @typedef {Playback & {samples: number[], rigs: Rig[], victim?: Victim}} Motion */
/** @typedef {{name: string, id: number, parent: number}} Bone */
/** @typedef {{bones: Bone[], tipped: number[], rest: Poses, up: string}} Skeleton */

/** @typedef {{width: number, height: number, keyed: boolean, tiles: string[]}} Picture */
/** @typedef {{tileSize: number, pictures: Picture[], palette?: string, standIn?: boolean}} Image */

/** @typedef {{from: number, to: number, motion: number, victim: number, owner: number, trap: boolean}} Band */
/** @typedef {{type: string, conditions: string[], bands: Band[]}} Situation */
/**
 * @typedef {Record<'type' | 'state' | 'variant', string> & Record<'motion' | 'weight' | 'generation', number>} Entry
 */
/** @typedef {{situations: Situation[], entries: Entry[]}} Moveset */

/**
 * Each kind of asset has the fields of its own type.
 * @typedef {{facts: [string, string][]} & Clip & Motion & Skeleton & Image & Moveset} Details
 */

/**
 * Something on the screen. `onKey` says whether it took the key.
 * @typedef {{element: HTMLElement, onKey?: (event: KeyboardEvent) => boolean}} Panel
 */

/**
 * Draws a clip or motion at a tick.
 * @typedef {Panel & {draw: (tick: number) => void, thumbnail?: (step: Step) => Promise<Element>}} Stage
 */

/**
 * One of the tabs. `show` gets the assets that the search finds, and the one that the address names.
 * @typedef {Panel & {show: (found: Asset[], current?: Asset) => void}} View
 */

export {};
