// The textures that take pictures from outside.
import type { Floats } from '../node/devices';
import type { PictureTexture } from '../runtime/gpu';
import {
  DataTexture,
  FloatType,
  LinearFilter,
  LinearMipmapLinearFilter,
  RGBAFormat,
  VideoFrameTexture,
  type WebGLRenderer,
} from './three';

export function imageTexture(renderer: WebGLRenderer): PictureTexture {
  // Unlike a plain texture, this kind takes any source and lets its size change.
  const texture = new VideoFrameTexture();
  texture.flipY = false;
  texture.premultiplyAlpha = true;
  return {
    handle: texture,
    upload: ({ source, still }) => {
      texture.generateMipmaps = still;
      texture.minFilter = still ? LinearMipmapLinearFilter : LinearFilter;
      texture.setFrame(source as VideoFrame);
      renderer.initTexture(texture);
    },
    dispose: () => texture.dispose(),
  };
}

export function floatsTexture(): PictureTexture {
  const texture = new DataTexture(null, 0, 0, RGBAFormat, FloatType);
  return {
    handle: texture,
    upload: ({ source }) => {
      const { floats, width, height } = source as Floats;
      if (width !== texture.image.width || height !== texture.image.height) texture.dispose();
      texture.image = { data: floats, width, height };
      texture.needsUpdate = true;
    },
    dispose: () => texture.dispose(),
  };
}
