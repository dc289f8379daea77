// The colour of a model's material at a place on it, for the CPU.
import {
  Camera,
  Color,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  SRGBColorSpace,
  Vector2,
  WebGLRenderer,
  type Material,
  type MeshStandardMaterial,
  type Texture,
} from 'three';
import type { Colour, Vector } from '../../../core/node/values';

/** A texture is read from a copy of this many pixels a side. */
const SIDE = 512;

const copies = new WeakMap<Texture, Uint8ClampedArray>();

function pixelsOf(texture: Texture): Uint8ClampedArray {
  const known = copies.get(texture);
  if (known) return known;
  const context = new OffscreenCanvas(SIDE, SIDE).getContext('2d') as OffscreenCanvasRenderingContext2D;
  if (texture.mipmaps.length > 0) drawThroughGpu(texture, context);
  else context.drawImage(texture.image as CanvasImageSource, 0, 0, SIDE, SIDE);
  const { data } = context.getImageData(0, 0, SIDE, SIDE);
  copies.set(texture, data);
  return data;
}

/** Only a GPU can read a KTX2 texture. It gets a context of its own, since this may be called in the middle of a frame. */
function drawThroughGpu(texture: Texture, context: OffscreenCanvasRenderingContext2D): void {
  const canvas = new OffscreenCanvas(SIDE, SIDE);
  const renderer = new WebGLRenderer({ canvas });
  const map = Object.assign(texture.clone(), { channel: 0, matrixAutoUpdate: false });
  // Its first row goes at the top, as a picture's does.
  map.matrix.setUvTransform(0, 1, 1, -1, 0, 0, 0);
  renderer.render(new Mesh(new PlaneGeometry(2, 2), new MeshBasicMaterial({ map })), new Camera());
  context.drawImage(canvas, 0, 0);
  renderer.dispose();
  renderer.forceContextLoss();
}

export function colourOfMaterial(material: Material, u: number, v: number, ofVertices: Vector = [1, 1, 1]): Colour {
  const { color, map } = material as Partial<MeshStandardMaterial>;
  const colour = new Color().fromArray(ofVertices);
  if (color) colour.multiply(color);
  if (map) {
    const { x, y } = map
      .transformUv(new Vector2(u, v))
      .multiplyScalar(SIDE)
      .floor()
      .clampScalar(0, SIDE - 1);
    const [red = 0, green = 0, blue = 0] = pixelsOf(map).subarray(4 * (y * SIDE + x));
    colour.multiply(new Color().setRGB(red / 255, green / 255, blue / 255, SRGBColorSpace));
  }
  const { r, g, b } = colour.convertLinearToSRGB();
  return [r, g, b, 1];
}
