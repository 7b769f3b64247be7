// The canvas that sprites and skeletons are drawn on.
/** @import {Child} from 'page/dom.js' */
import {color, contextOf, html, setChildren} from 'page/dom.js';
import {clamp} from 'page/format.js';
import {toggle} from 'page/widgets.js';

let showsOverlays = true; // carries over from one asset to the next

export class StageCanvas {
  zoom = 1;

  /**
   * @param {string} label
   * @param {string} overlayName What the key B shows and hides, if anything.
   * @param {(context: CanvasRenderingContext2D) => void} paint In the screen's own pixels.
   */
  constructor(label, overlayName, paint) {
    this.paint = paint;
    this.canvas = html('canvas', {role: 'img', 'aria-label': label, wheel: (event) => this.#onWheel(event)});
    this.note = html('p', {class: 'note'});
    this.overlayToggle = toggle(overlayName, showsOverlays, (checked) => {
      showsOverlays = checked;
      this.repaint();
    });
    this.controls = html('div', {class: 'toolbar'}, overlayName && this.overlayToggle);
    this.element = html('div', {class: 'stage', repaint: () => this.repaint()}, this.canvas, this.controls, this.note);
    new ResizeObserver(() => {
      this.canvas.width = Math.round(this.element.clientWidth * devicePixelRatio);
      this.canvas.height = Math.round(this.element.clientHeight * devicePixelRatio);
      this.repaint();
    }).observe(this.element);
  }

  get showsOverlays() {
    return showsOverlays;
  }

  /** @param {...Child} children */
  say(...children) {
    setChildren(this.note, ...children);
  }

  repaint() {
    if (this.element.isConnected && this.canvas.width > 0) {
      const context = contextOf(this.canvas);
      context.reset();
      context.fillStyle = color('stage');
      context.fillRect(0, 0, this.canvas.width, this.canvas.height);
      this.paint(context);
    }
  }

  /** @param {KeyboardEvent} event */
  onKey({key}) {
    /** @type {Record<string, number | undefined>} */
    const zooms = {'+': this.zoom * 1.25, '=': this.zoom * 1.25, '-': this.zoom / 1.25, 0: 1};
    if (key === 'b') {
      this.overlayToggle.querySelector('input')?.click();
    } else if (key in zooms) {
      this.#zoomTo(zooms[key] ?? 1);
    }
    return key === 'b' || key in zooms;
  }

  /**
   * A pinch comes as the wheel with Ctrl. The wheel alone scrolls the page.
   * @param {WheelEvent} event
   */
  #onWheel(event) {
    if (event.ctrlKey) {
      event.preventDefault();
      this.#zoomTo(this.zoom * Math.exp(-clamp(event.deltaY, -25, 25) / 100));
    }
  }

  /** @param {number} zoom */
  #zoomTo(zoom) {
    this.zoom = clamp(zoom, 0.1, 16);
    this.repaint();
  }
}
