// Builds elements. A string always becomes a text node, so no name is ever read as markup.

/** @typedef {Node | string | number | false | undefined | null} Leaf */
/** @typedef {Leaf | (Leaf | Leaf[])[]} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes} attributes A function listens for the event of its key.
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') {
      element.addEventListener(name, value);
    } else if (value !== undefined && value !== false) {
      element.setAttribute(name, String(value));
    }
  }
  for (const child of children.flat(2)) {
    if (child || child === 0) {
      element.append(typeof child === 'number' ? String(child) : child);
    }
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/**
 * @param {Element} element
 * @param {...Child} children
 */
export function setChildren(element, ...children) {
  element.replaceChildren();
  fill(element, {}, children);
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {HTMLCanvasElement} canvas */
export const contextOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));

/** @param {string} name A colour of theme.css. */
export const color = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

/**
 * Calls `work` once, when the element first comes near the screen.
 * @template {Element} Watched
 * @param {Watched} element
 * @param {(element: Watched) => unknown} work
 */
export function whenSeen(element, work) {
  const observer = new IntersectionObserver((entries) => {
    if (entries.some((entry) => entry.isIntersecting)) {
      observer.disconnect();
      work(element);
    }
  });
  observer.observe(element);
  return element;
}

/**
 * Fills a container a batch at a time, as the reader scrolls to its end.
 * @template Item
 * @template {HTMLElement} Container
 * @param {Container} container
 * @param {Item[]} items
 * @param {number} batch
 * @param {(item: Item) => Element} render
 */
export function fillGradually(container, items, batch, render) {
  const addFrom = (/** @type {number} */ start) => {
    const added = items.slice(start, start + batch).map(render);
    container.append(...added);
    if (start + batch < items.length) {
      whenSeen(added[batch - 1], () => addFrom(start + batch));
    }
  };
  addFrom(0);
  return container;
}
