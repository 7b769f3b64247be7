// All about one asset.
/** @import {Asset, Details, Move, Panel} from 'page/types.js' */
/** @import {Child} from 'page/dom.js' */
import {assets, detailsOf, folderOf, memberOf} from 'page/data.js';
import {fillGradually, html} from 'page/dom.js';
import {rounded, size} from 'page/format.js';
import {imagePanel} from 'page/image_panel.js';
import {linksFrom, linksInto} from 'page/links.js';
import {player} from 'page/player.js';
import {addressOf} from 'page/route.js';
import {motionStage, restStage} from 'page/skeleton_stage.js';
import {spriteStage} from 'page/sprite_stage.js';
import {lineageOf, throwChart} from 'page/throw_chart.js';
import {moveBar} from 'page/timeline.js';
import {card, emptyNote, factList, linkTo, nameOf, table} from 'page/widgets.js';

/** @param {Move} move */
function figures(move) {
  /** @type {[className: string, label: string, value: Child][]} */
  const all = [
    ['startup', 'Startup', move.startup],
    ['active', 'Active', move.activeText],
    ['recovery', 'Recovery', move.recovery],
    ['', move.loops ? 'Loop' : 'Total', [move.total, html('small', {}, ` ${move.unit}`)]],
    ['', 'Damage', move.damageText],
    ['', 'Stun', move.stun],
    ['', 'On hit', move.onHitText],
    ['', 'On block', move.onBlockText],
  ];
  return html(
    'dl',
    {class: 'figures'},
    all.map(
      ([className, label, value]) =>
        value !== undefined &&
        html(
          'div',
          {class: className},
          html('dt', {}, label),
          html('dd', {title: typeof value === 'string' && value}, value),
        ),
    ),
  );
}

/** @param {Asset} asset */
function linksCard(asset) {
  const group = (/** @type {Child[]} */ items) =>
    fillGradually(html('span', {class: 'chips'}), items, 60, (item) => html('span', {}, item));
  /** @type {Map<string, Child[]>} */
  const rows = new Map();
  const add = (/** @type {string} */ label, /** @type {Child} */ item) =>
    rows.get(label)?.push(item) ?? rows.set(label, [item]);
  for (const {type, to} of linksFrom(asset)) {
    add(type, 'id' in to ? linkTo(to, asset) : to.name);
  }
  for (const {type, from} of linksInto(asset).filter(({from}) => from !== asset)) {
    add(`${type} of`, linkTo(from, asset));
  }
  return (
    rows.size > 0 &&
    card(
      ['Links', html('a', {href: addressOf('links', asset)}, 'Graph')],
      factList([...rows].map(([label, items]) => [label, group(items)])),
    )
  );
}

/**
 * @param {Asset} asset
 * @param {Details} details
 */
function factsCard(asset, details) {
  /** @type {[string, Child][]} */
  const facts = [
    ...details.facts,
    ['Tick', asset.move?.unit === 'ticks' && `${rounded(Math.round(asset.move.tickSeconds * 1e5) / 100)} ms`],
    ['Invulnerable', asset.move?.invulnerableText],
    ['Cancel', asset.move?.cancelText],
    ['Image', details.image !== undefined && linkTo(assets[details.image], asset)],
    ['Bytes', `${size(asset.stored)} in the file, ${size(asset.decoded)} decoded`],
  ];
  return card('Facts', factList(facts.filter(([, value]) => value)));
}

/**
 * @param {Asset} asset
 * @param {Details} details
 * @returns {Panel}
 */
function movesetPanel(asset, details) {
  const lineage = lineageOf(asset);
  const moves = table(['Type', 'From state', 'Variant', 'Motion', 'Listed in', 'Weight'], details.entries, (entry) => [
    entry.type,
    entry.state,
    entry.variant,
    linkTo(assets[entry.motion], asset),
    linkTo(lineage[entry.generation] ?? asset, asset),
    entry.weight,
  ]);
  const throws = details.situations.length > 0 && card('Throws', throwChart(asset, details));
  return {element: html('div', {class: 'stack'}, throws, card('Moves', moves))};
}

/**
 * @param {Asset} bank
 * @returns {Panel}
 */
function bankPanel(bank) {
  const members = assets.filter((asset) => asset.move && folderOf(asset) === folderOf(bank));
  const moves = table(['Animation', 'Input', 'Type', 'Damage', 'Ticks', ''], members, (asset) => {
    const move = /** @type {Move} */ (asset.move);
    const link = html('a', {href: addressOf('assets', asset)}, memberOf(asset));
    return [link, move.input, move.type, move.damageText, move.total, moveBar(move)];
  });
  return {element: card('Animations', moves)};
}

/**
 * @param {Asset} asset
 * @param {Details} details
 * @returns {Promise<Panel>}
 */
async function skeletonPanel(asset, details) {
  const {element, onKey} = await restStage(asset, details);
  const bones = table(['Bone', 'Id', 'Parent'], details.bones, (bone) => [
    bone.name,
    bone.id >= 0 && bone.id,
    details.bones[bone.parent]?.name,
  ]);
  return {element: html('div', {class: 'stack'}, html('div', {class: 'viewer'}, element), card('Bones', bones)), onKey};
}

/**
 * @param {Asset} asset
 * @param {Details} details
 * @returns {Promise<Panel>}
 */
async function panelFor(asset, details) {
  if (asset.move && details.end > 0) {
    return player(asset.move, details, await (asset.kind === 'clip' ? spriteStage : motionStage)(asset, details));
  }
  switch (asset.kind) {
    case 'skeleton':
      return skeletonPanel(asset, details);
    case 'moveset':
      return movesetPanel(asset, details);
    case 'image':
      return imagePanel(details);
    case 'fighter':
    case 'scene':
      return bankPanel(asset);
    default:
      return {element: emptyNote('There is nothing to play.')};
  }
}

/**
 * @param {Asset} asset
 * @returns {Promise<Panel>}
 */
export async function assetPage(asset) {
  const details = await detailsOf(asset.id);
  const panel = await panelFor(asset, details);
  const labels = [asset.kind, asset.move?.type, asset.move?.input].map(
    (text) => text && html('span', {class: 'chip'}, text),
  );
  const header = html(
    'header',
    {},
    html('div', {class: 'heading'}, html('h2', {}, nameOf(asset)), labels),
    asset.move && figures(asset.move),
  );
  const cards = html('div', {class: 'columns'}, factsCard(asset, details), linksCard(asset));
  const body = asset.move ? [panel.element, cards] : [cards, panel.element];
  return {element: html('article', {class: 'stack'}, header, body), onKey: panel.onKey};
}
