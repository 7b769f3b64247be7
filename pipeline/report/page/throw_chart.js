// A moveset's throws, as bands along the distance to the victim.
/** @import {Asset, Band, Moveset, Situation} from 'page/types.js' */
import {assets, index, memberOf} from 'page/data.js';
import {fillGradually, html} from 'page/dom.js';
import {percent, rounded} from 'page/format.js';
import {addressOf} from 'page/route.js';
import {legend, linkTo} from 'page/widgets.js';

const OWNER_COLORS = 6;
const AXIS_STEP = 4;

/**
 * The moveset, its parent, and so on.
 * @param {Asset} moveset
 */
export function lineageOf(moveset) {
  const lineage = new Set([moveset]);
  for (const {links = []} of lineage) {
    links.forEach(({to}) => to !== undefined && lineage.add(assets[to]));
  }
  return [...lineage];
}

/**
 * By its depth, so that a collection has one colour in every chart and differs from its ancestors.
 * @param {Asset} owner
 */
const ownerClass = (owner) => `owner-${(lineageOf(owner).length - 1) % OWNER_COLORS}`;

/** @param {number} distance */
const along = (distance) => percent(distance / index.throwRange);

/** @param {Band} band */
function bandElement({from, to, motion, victim, owner, trap}) {
  const title =
    `${rounded(from)} to ${rounded(to)}: ${assets[motion].name} of ${assets[owner].name}; ` +
    `the victim plays ${assets[victim].name}`;
  return html(
    'a',
    {
      class: `band ${ownerClass(assets[owner])} ${trap ? 'trap' : ''}`,
      style: `left: ${along(from)}; width: ${along(to - from)}`,
      href: addressOf('assets', assets[motion]),
      title,
      'aria-label': `${trap ? 'Trap. ' : ''}${title}`,
    },
    html('span', {}, memberOf(assets[motion])),
    html('b', {}, rounded(to)),
  );
}

/**
 * @param {Asset} moveset
 * @param {Situation} situation
 */
function situationElement(moveset, {type, conditions, bands}) {
  const warnings = bands.map(
    ({trap, from, to, motion, owner}) =>
      trap &&
      html(
        'p',
        {class: 'warning'},
        html('b', {}, 'Trap'),
        ` Beyond ${rounded(from)} and up to ${rounded(to)}, `,
        linkTo(assets[motion], moveset),
        ' plays, from the ancestor ',
        linkTo(assets[owner], moveset),
        '.',
      ),
  );
  return html(
    'div',
    {class: 'situation'},
    html('div', {}, type.replace(/(?<=[a-z])(?=[A-Z])/g, ' '), html('small', {}, conditions.join(', '))),
    html('div', {}, html('div', {class: 'bands'}, bands.map(bandElement)), warnings),
  );
}

/**
 * @param {Asset} moveset
 * @param {Moveset} details
 */
export function throwChart(moveset, {situations}) {
  const marks = Array.from({length: index.throwRange / AXIS_STEP + 1}, (_, mark) =>
    html('i', {style: `left: ${along(mark * AXIS_STEP)}`}, mark * AXIS_STEP),
  );
  const owners = legend(
    lineageOf(moveset).map((owner, generation) => [
      ownerClass(owner),
      [linkTo(owner, moveset), html('small', {}, ['own', 'parent'][generation] ?? 'ancestor')],
    ]),
  );
  return html(
    'div',
    {class: 'throws', style: `--step: ${along(AXIS_STEP)}`},
    owners,
    html('div', {class: 'situation'}, html('small', {}, 'Distance to the victim'), html('div', {class: 'axis'}, marks)),
    fillGradually(html('div'), situations, 50, (situation) => situationElement(moveset, situation)),
  );
}
