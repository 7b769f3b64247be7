// Reads the parts that lie in the page.
/** @import {Asset, Details, Index} from 'page/types.js' */

const pageIsRead = new Promise((resolve) => {
  document.addEventListener('DOMContentLoaded', resolve);
  if (document.readyState !== 'loading') {
    resolve(undefined);
  }
});

/**
 * Keeps the results for the keys that were asked for last.
 * @template Value
 * @param {number} limit
 * @param {(key: string) => Value} make
 * @returns {(key: string) => Value}
 */
function recent(limit, make) {
  /** @type {Map<string, Value>} */
  const kept = new Map();
  return (key) => {
    const value = kept.get(key) ?? make(key);
    kept.delete(key);
    kept.set(key, value);
    if (kept.size > limit) {
      kept.delete(String(kept.keys().next().value));
    }
    return value;
  };
}

/** @param {string} id */
async function inflate(id) {
  const element = () => document.getElementById(`part-${id}`);
  // An element is whole once the browser has read past it.
  if (!element()?.nextSibling) {
    await pageIsRead;
  }
  const text = atob(element()?.textContent ?? '');
  if (text === '') {
    throw new Error('the file is cut short');
  }
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) {
    bytes[index] = text.charCodeAt(index);
  }
  const inflater = new DecompressionStream('deflate-raw');
  const writer = inflater.writable.getWriter();
  const [inflated] = await Promise.all([
    new Response(inflater.readable).arrayBuffer(),
    writer.write(bytes),
    writer.close(),
  ]);
  return new Uint8Array(inflated);
}

/** @param {string} id */
async function parse(id) {
  return JSON.parse(new TextDecoder().decode(await inflate(id)));
}

export const bytesOf = recent(256, inflate);
const runOf = recent(64, parse);

/** @type {Index} */
export const index = await parse('index');
/** @type {Asset[]} */
export const assets = (await parse('rows')).flat();
assets.forEach((asset, id) => (asset.id = id));

/**
 * @param {number} id
 * @returns {Promise<Details>}
 */
export async function detailsOf(id) {
  return (await runOf(index.details[Math.floor(id / index.runLength)]))[id % index.runLength];
}

/**
 * The name up to and including its last slash.
 * @param {Asset} asset
 */
export const folderOf = (asset) => asset.name.slice(0, asset.name.lastIndexOf('/') + 1);

/** @param {Asset} asset */
export const memberOf = (asset) => asset.name.slice(folderOf(asset).length);

/**
 * The assets that have every word in their name, kind, input or type.
 * @param {string} query
 */
export function search(query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return words.length === 0
    ? assets
    : assets.filter(({name, kind, move}) => {
        const text = `${name} ${kind} ${move?.input ?? ''} ${move?.type ?? ''}`.toLowerCase();
        return words.every((word) => text.includes(word));
      });
}
