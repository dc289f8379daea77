// A name that floats in a scene and faces the camera.
import { CanvasTexture, Sprite, SpriteMaterial, Vector3 } from 'three';
import type { Matrix } from '../../../core/node/scene';
import { formatColour } from '../../../core/node/values';
import type { Avatar } from '../description';
import { transformPoint } from '../matrices';

/** In pixels. A longer name is squeezed to fit. */
const WIDTH = 512;
const HEIGHT = 64;
const PADDING = 22;

export class Label {
  readonly #context = Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT }).getContext(
    '2d',
  ) as CanvasRenderingContext2D;
  readonly #texture = new CanvasTexture(this.#context.canvas);
  readonly #sprite = new Sprite(new SpriteMaterial({ map: this.#texture, depthWrite: false }));
  #drawn = '';

  update({ text, colour, position, height }: NonNullable<Avatar['label']>, matrix: Matrix, opacity: number): Sprite {
    const fill = formatColour(colour);
    if (this.#drawn !== fill + text) this.#draw(text, fill);
    this.#drawn = fill + text;
    this.#sprite.material.opacity = opacity;
    this.#sprite.matrixWorld
      .makeScale((height * WIDTH) / HEIGHT, height, 1)
      .setPosition(new Vector3(...transformPoint(matrix, position)));
    return this.#sprite;
  }

  dispose(): void {
    this.#texture.dispose();
    this.#sprite.material.dispose();
  }

  #draw(text: string, fill: string): void {
    const context = this.#context;
    context.clearRect(0, 0, WIDTH, HEIGHT);
    Object.assign(context, {
      font: '600 40px "Inter Variable", sans-serif',
      textAlign: 'center',
      textBaseline: 'middle',
    });
    const width = Math.min(WIDTH, context.measureText(text).width + 2 * PADDING);
    context.fillStyle = fill;
    context.beginPath();
    context.roundRect((WIDTH - width) / 2, 2, width, HEIGHT - 4, HEIGHT / 2);
    context.fill();
    context.fillStyle = '#14161a';
    context.fillText(text, WIDTH / 2, HEIGHT / 2 + 2, WIDTH - 2 * PADDING);
    this.#texture.needsUpdate = true;
  }
}
