// Small pieces that several views share.
/** @import {Asset} from 'page/types.js' */
/** @import {Child} from 'page/dom.js' */
import {folderOf, memberOf} from 'page/data.js';
import {fillGradually, html} from 'page/dom.js';
import {addressOf} from 'page/route.js';

/**
 * The folder gives way first when there is no room.
 * @param {Asset} asset
 */
export function nameOf(asset) {
  return html(
    'span',
    {class: 'name', title: asset.name},
    html('span', {class: 'folder'}, html('bdi', {dir: 'ltr'}, folderOf(asset))),
    html('span', {class: 'member'}, memberOf(asset)),
  );
}

/** @param {string} kind */
export const kindMark = (kind) => html('i', {class: `mark ${kind}`, title: kind});

/**
 * @param {Asset} asset
 * @param {Asset} [beside] If it has the same folder, that is left out.
 */
export function linkTo(asset, beside) {
  const label = beside && folderOf(beside) === folderOf(asset) ? memberOf(asset) : asset.name;
  return html('a', {href: addressOf('assets', asset), title: asset.name}, label);
}

/**
 * @param {Child} title
 * @param {...Child} children
 */
export const card = (title, ...children) => html('section', {class: 'card'}, html('h3', {}, title), ...children);

/** @param {string} text */
export const emptyNote = (text) => html('p', {class: 'empty'}, text);

/** @param {[label: string, value: Child][]} facts */
export function factList(facts) {
  return html(
    'dl',
    {class: 'facts'},
    facts.map(([label, value]) => [html('dt', {}, label), html('dd', {}, value)]),
  );
}

/** @param {[className: string, label: Child][]} items */
export function legend(items) {
  return html(
    'div',
    {class: 'legend'},
    items.map(([className, label]) => html('span', {}, html('i', {class: `mark ${className}`}), label)),
  );
}

/**
 * @template Item
 * @param {string[]} titles
 * @param {Item[]} items
 * @param {(item: Item) => Child[]} cells
 */
export function table(titles, items, cells) {
  const row = (/** @type {Item} */ item) =>
    html(
      'tr',
      {},
      cells(item).map((cell) => html('td', {}, cell)),
    );
  return html(
    'table',
    {},
    html(
      'thead',
      {},
      html(
        'tr',
        {},
        titles.map((title) => html('th', {}, title)),
      ),
    ),
    fillGradually(html('tbody'), items, 100, row),
  );
}

/**
 * @param {string} label
 * @param {[value: string, text: string][]} options
 * @param {string} value
 * @param {(value: string) => void} onChange
 */
export function choice(label, options, value, onChange) {
  const select = html(
    'select',
    {name: label, change: ({target}) => onChange(target.value)},
    options.map(([option, text]) => html('option', {value: option, selected: option === value}, text)),
  );
  return html('label', {}, label, select);
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} onChange
 */
export function toggle(label, checked, onChange) {
  const input = html('input', {type: 'checkbox', name: label, checked, change: ({target}) => onChange(target.checked)});
  return html('label', {}, input, label);
}
