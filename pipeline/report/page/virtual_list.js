// A list that makes elements only for the rows in sight.
/** @import {Asset} from 'page/types.js' */
/** @import {Child} from 'page/dom.js' */
import {html} from 'page/dom.js';
import {clamp} from 'page/format.js';

const ROW_HEIGHT = 28;
const SPARE_ROWS = 8;

export class VirtualList {
  /** @type {Asset[]} */
  items = [];
  selected = -1;

  /**
   * @param {object} options
   * @param {string} options.id
   * @param {string} options.label
   * @param {(asset: Asset) => Child[]} options.render
   * @param {(asset: Asset) => void} options.onOpen For a click or Enter.
   * @param {(asset: Asset) => void} [options.onMove] For the keys that move the selection.
   * @param {HTMLElement} [options.header] One row that stays in sight, and makes the list a grid.
   */
  constructor(options) {
    this.options = options;
    this.rows = html('div', {class: 'rows'});
    this.element = html(
      'div',
      {
        id: options.id,
        class: 'list',
        tabindex: 0,
        role: options.header ? 'grid' : 'listbox',
        'aria-label': options.label,
        scroll: () => this.#render(),
      },
      options.header,
      this.rows,
    );
    new ResizeObserver(() => this.#render()).observe(this.element);
  }

  /**
   * @param {Asset[]} items
   * @param {Asset} [current]
   */
  show(items, current) {
    this.items = items;
    this.rows.style.height = `${items.length * ROW_HEIGHT}px`;
    this.rows.replaceChildren();
    const position = current ? items.indexOf(current) : -1;
    const {scrollTop, clientHeight} = this.element;
    if (position * ROW_HEIGHT < scrollTop - ROW_HEIGHT || position * ROW_HEIGHT > scrollTop + clientHeight) {
      this.element.scrollTop = position * ROW_HEIGHT - clientHeight / 2;
    }
    this.#select(position);
  }

  /** @param {KeyboardEvent} event */
  onKey({key, target}) {
    const page = Math.floor(this.element.clientHeight / ROW_HEIGHT) - 2;
    /** @type {Record<string, number | undefined>} */
    const moves = {
      ArrowDown: 1,
      j: 1,
      ArrowUp: -1,
      k: -1,
      ...(target === this.element && {PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity}),
    };
    const move = moves[key];
    if (this.items.length === 0 || (move === undefined && key !== 'Enter')) {
      return false;
    }
    this.#select(clamp(this.selected + (move ?? 0), 0, this.items.length - 1));
    (key === 'Enter' ? this.options.onOpen : this.options.onMove)?.(this.items[this.selected]);
    return true;
  }

  /** @param {number} position */
  #select(position) {
    const top = Math.max(position, 0) * ROW_HEIGHT;
    const room = this.element.clientHeight - (this.options.header?.offsetHeight ?? 0);
    this.selected = position;
    this.element.scrollTop = clamp(this.element.scrollTop, top + ROW_HEIGHT - room, top);
    this.#render();
  }

  #render() {
    const {id, header} = this.options;
    const first = Math.max(0, Math.floor(this.element.scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const count = Math.ceil(this.element.clientHeight / ROW_HEIGHT) + 2 * SPARE_ROWS;
    const rows = this.items.slice(first, first + count).map((asset, offset) => {
      const position = first + offset;
      return html(
        'div',
        {
          id: `${id}-${position}`,
          class: 'row',
          style: `top: ${position * ROW_HEIGHT}px`,
          'aria-selected': String(position === this.selected),
          click: () => this.options.onOpen(asset),
          ...(header
            ? {role: 'row', 'aria-rowindex': position + 2}
            : {role: 'option', 'aria-posinset': position + 1, 'aria-setsize': this.items.length}),
        },
        ...this.options.render(asset),
      );
    });
    this.rows.replaceChildren(...rows);
    this.element.setAttribute('aria-activedescendant', this.selected < 0 ? '' : `${id}-${this.selected}`);
    this.element.ariaRowCount = header ? String(this.items.length + 1) : null;
  }
}
