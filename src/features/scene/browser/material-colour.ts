// The colour of a model's material at a place on it, for the CPU.
import { Color, SRGBColorSpace, Vector2, type Material, type MeshStandardMaterial, type Texture } from 'three';
import type { Colour, Vector } from '../../../core/node/values';

/** A texture is read from a copy of this many pixels a side. */
const SIDE = 512;

const copies = new WeakMap<Texture, Uint8ClampedArray>();

function pixelsOf(texture: Texture): Uint8ClampedArray {
  const known = copies.get(texture);
  if (known) return known;
  const context = new OffscreenCanvas(SIDE, SIDE).getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.drawImage(texture.image as CanvasImageSource, 0, 0, SIDE, SIDE);
  const { data } = context.getImageData(0, 0, SIDE, SIDE);
  copies.set(texture, data);
  return data;
}

/** A KTX2 texture is left out, since only the GPU can read it. */
export function colourOfMaterial(material: Material, u: number, v: number, ofVertices: Vector = [1, 1, 1]): Colour {
  const { color, map } = material as Partial<MeshStandardMaterial>;
  const colour = new Color().fromArray(ofVertices);
  if (color) colour.multiply(color);
  if (map && map.mipmaps.length === 0) {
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
