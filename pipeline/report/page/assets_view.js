// The list of assets, beside the page of the chosen one.
/** @import {Asset, Panel, View} from 'page/types.js' */
import {assetPage} from 'page/asset_page.js';
import {assets} from 'page/data.js';
import {html, setChildren} from 'page/dom.js';
import {counted} from 'page/format.js';
import {addressOf} from 'page/route.js';
import {moveBar} from 'page/timeline.js';
import {VirtualList} from 'page/virtual_list.js';
import {choice, emptyNote, kindMark, nameOf} from 'page/widgets.js';

/** @type {[key: string, title: string, accepts: (asset: Asset) => boolean][]} */
const filters = [
  ['all', 'Everything', () => true],
  ['attacks', 'Attacks', (asset) => asset.move?.damage !== undefined],
];
for (const kind of new Set(assets.map((asset) => asset.kind))) {
  filters.push([kind, `${kind[0].toUpperCase()}${kind.slice(1)}s`, (asset) => asset.kind === kind]);
}

/** @returns {View} */
export function assetsView() {
  /** @type {{found: Asset[], filter: string, asset?: Asset, page?: Panel}} */
  const shown = {found: assets, filter: 'all'};
  const count = html('span', {class: 'muted', role: 'status'});
  const pane = html('div', {class: 'pane'}, emptyNote('The pack has no assets.'));
  const list = new VirtualList({
    id: 'assets',
    label: 'Assets',
    render: (asset) => [kindMark(asset.kind), nameOf(asset), asset.move?.hits && moveBar(asset.move)],
    onOpen: (asset) => (location.hash = addressOf('assets', asset)),
    onMove: (asset) => {
      history.replaceState(null, '', addressOf('assets', asset));
      open(asset);
    },
  });

  function showList() {
    const [, , accepts] = filters.find(([key]) => key === shown.filter) ?? filters[0];
    list.show(shown.found.filter(accepts), shown.asset);
    count.textContent = counted(list.items.length, 'asset');
  }

  /** @param {Asset} asset */
  async function open(asset) {
    shown.asset = asset;
    pane.ariaBusy = 'true';
    const page = await assetPage(asset).catch((error) => ({element: emptyNote(`Cannot show this: ${error.message}.`)}));
    if (shown.asset === asset) {
      shown.page = page;
      setChildren(pane, page.element);
      pane.scrollTop = 0;
      pane.ariaBusy = 'false';
    }
  }

  const kinds = choice(
    'Show',
    filters.map(([key, title]) => [key, title]),
    'all',
    (key) => {
      shown.filter = key;
      showList();
    },
  );
  return {
    element: html(
      'div',
      {class: 'split'},
      html('aside', {}, html('div', {class: 'toolbar'}, kinds, count), list.element),
      pane,
    ),
    onKey: (event) => list.onKey(event) || Boolean(shown.page?.onKey?.(event)),
    show(found, current) {
      const asset = current ?? shown.asset ?? assets.find(({move}) => move?.hits && move.damage) ?? assets[0];
      if (asset && asset !== shown.asset) {
        open(asset);
      }
      shown.found = found;
      showList();
    },
  };
}
