// An image's pictures. Only the tiles that are scrolled to are inflated.
/** @import {Image, Panel, Rectangle} from 'page/types.js' */
import {fillGradually, html, setChildren, whenSeen} from 'page/dom.js';
import {readPixels} from 'page/pictures.js';
import {card, choice} from 'page/widgets.js';

const ZOOMS = [0.25, 0.5, 1, 2, 4];
const ROOM = 1100; // CSS pixels that the widest picture should fit in at first

/**
 * @param {Image} image
 * @param {number} picture
 * @param {number} zoom
 */
function pictureElement(image, picture, zoom) {
  const {width, height, tiles} = image.pictures[picture];
  const across = Math.ceil(width / image.tileSize);
  const place = (/** @type {Rectangle} */ rectangle) =>
    ['left', 'top', 'width', 'height'].map((side, position) => `${side}: ${rectangle[position] * zoom}px`).join('; ');
  const holders = tiles.map((_, tile) => {
    const [x, y] = [(tile % across) * image.tileSize, Math.floor(tile / across) * image.tileSize];
    /** @type {Rectangle} */
    const source = [x, y, Math.min(image.tileSize, width - x), Math.min(image.tileSize, height - y)];
    return whenSeen(html('span', {style: place(source)}), async (holder) =>
      holder.append((await readPixels(image, picture, source)).canvas()),
    );
  });
  const label = `Picture ${picture}: ${width} × ${height}`;
  return html(
    'div',
    {
      class: `picture ${zoom >= 1 ? 'sharp' : ''}`,
      style: place([0, 0, width, height]),
      role: 'img',
      title: label,
      'aria-label': label,
    },
    holders,
  );
}

/**
 * @param {Image} image
 * @returns {Panel}
 */
export function imagePanel(image) {
  const widest = image.pictures.reduce((most, {width}) => Math.max(most, width), 1);
  const fitting = ZOOMS.filter((zoom) => zoom * widest <= ROOM && (zoom <= 1 || image.pictures.length === 1));
  const first = fitting.at(-1) ?? ZOOMS[0];
  const scroller = html('div', {class: 'gallery', tabindex: 0});
  const show = (/** @type {number} */ zoom) =>
    setChildren(
      scroller,
      fillGradually(html('div'), [...image.pictures.keys()], 100, (picture) => pictureElement(image, picture, zoom)),
    );
  show(first);
  const zooms = choice(
    'Zoom',
    ZOOMS.map((zoom) => [String(zoom), `${zoom * 100}%`]),
    String(first),
    (value) => show(Number(value)),
  );
  const note =
    image.standIn && html('p', {class: 'muted'}, 'A fighter has no palette, so these colours are stand-ins.');
  return {element: card(['Pictures', zooms], note, scroller)};
}
