// The address names the view and the asset, so that links and the back button work.
/** @import {Asset} from 'page/types.js' */
import {assets} from 'page/data.js';

/** @type {Map<string, Asset>} */
const byKey = new Map();
// Two names that differ only in their encoding can look the same.
const keys = assets.map((asset) => {
  const key = byKey.has(asset.name) ? `${asset.name}\n${asset.id}` : asset.name;
  byKey.set(key, asset);
  return key;
});

/**
 * @param {string} view
 * @param {Asset} [asset]
 */
export function addressOf(view, asset) {
  return `#${new URLSearchParams({[view]: asset ? keys[asset.id] : ''})}`.replaceAll('%2F', '/').replace(/=$/, '');
}

export function currentRoute() {
  const [view, key] = [...new URLSearchParams(location.hash.slice(1))][0] ?? ['', ''];
  return {view, asset: byKey.get(key)};
}
