// The frame around the views: tabs, search, theme and keys.
/** @import {View} from 'page/types.js' */
import {assetsView} from 'page/assets_view.js';
import {bytesView} from 'page/bytes_view.js';
import {assets, index, search} from 'page/data.js';
import {byId, html, setChildren} from 'page/dom.js';
import {counted, size} from 'page/format.js';
import {framesView} from 'page/frames_view.js';
import {linksView} from 'page/links_view.js';
import {addressOf, currentRoute} from 'page/route.js';
import {remember, setting} from 'page/settings.js';
import {throwsView} from 'page/throws_view.js';

/** @type {{key: string, title: string, make: () => View, view?: View}[]} */
const tabs = [
  {key: 'assets', title: 'Assets', make: assetsView},
  {key: 'frames', title: 'Frame data', make: framesView},
  {key: 'throws', title: 'Throws', make: throwsView},
  {key: 'links', title: 'Links', make: linksView},
  {key: 'bytes', title: 'Bytes', make: bytesView},
];
const searchBox = /** @type {HTMLInputElement} */ (byId('search'));
const keysDialog = /** @type {HTMLDialogElement} */ (byId('keys'));
const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
const trapCount = assets.filter((asset) => asset.traps).length;
let found = assets;
let active = tabs[0];

function showRoute() {
  const {view, asset} = currentRoute();
  active = tabs.find((tab) => tab.key === view) ?? tabs[0];
  active.view ??= active.make();
  if (!active.view.element.isConnected) {
    byId('view').replaceChildren(active.view.element);
  }
  for (const [position, link] of [...byId('tabs').children].entries()) {
    link.ariaCurrent = tabs[position] === active ? 'page' : null;
  }
  active.view.show(found, asset);
}

/** @param {string} view */
function goTo(view) {
  location.hash = addressOf(view, currentRoute().asset);
}

/** @param {(typeof tabs)[number]} tab */
function tabLink({key, title}) {
  const badge =
    key === 'throws' &&
    trapCount > 0 &&
    html('span', {class: 'count', title: `${counted(trapCount, 'moveset')} with the throw trap`}, trapCount);
  return html('button', {click: () => goTo(key)}, title, badge);
}

function applyTheme() {
  document.documentElement.dataset.theme = setting('theme') ?? (systemIsDark.matches ? 'dark' : 'light');
  document.querySelector('.stage')?.dispatchEvent(new Event('repaint'));
}

function switchTheme() {
  remember('theme', document.documentElement.dataset.theme === 'dark' ? 'light' : 'dark');
  applyTheme();
}

/**
 * Whether the element that has the focus uses this key itself.
 * @param {KeyboardEvent} event
 */
function belongsToControl({key, target}) {
  const is = (/** @type {string} */ selector) => target instanceof Element && target.matches(selector);
  if (target === searchBox) {
    return !['ArrowUp', 'ArrowDown', 'Enter'].includes(key);
  }
  return (
    is('select, [type=number]') ||
    (key === ' ' && is('button, [type=checkbox]')) ||
    (key === 'Enter' && is('a, button'))
  );
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || keysDialog.open) {
    return;
  }
  if (event.target === searchBox && ['Enter', 'Escape'].includes(event.key)) {
    searchBox.blur();
  }
  if (belongsToControl(event)) {
    return;
  }
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = {
    '/': () => (searchBox.focus(), searchBox.select()),
    '?': () => keysDialog.showModal(),
    t: switchTheme,
    ...Object.fromEntries(tabs.map((tab, position) => [position + 1, () => goTo(tab.key)])),
  };
  const action = actions[event.key];
  action?.();
  if (action || active.view?.onKey?.(event)) {
    event.preventDefault();
  }
}

document.title = `${index.title} · animc`;
setChildren(
  byId('title'),
  html('b', {}, index.title),
  html('span', {class: 'muted'}, `${counted(assets.length, 'asset')} · ${size(index.fileSize)}`),
);
setChildren(byId('tabs'), tabs.map(tabLink));
setChildren(byId('version'), `Written by animc ${index.version}`);
byId('theme').addEventListener('click', switchTheme);
byId('help').addEventListener('click', () => keysDialog.showModal());
searchBox.addEventListener('input', () => {
  found = search(searchBox.value);
  showRoute();
});
systemIsDark.addEventListener('change', applyTheme);
addEventListener('keydown', onKey);
addEventListener('hashchange', showRoute);
applyTheme();
showRoute();
