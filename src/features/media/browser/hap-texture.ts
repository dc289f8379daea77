// Puts HAP frames on the GPU: uploads their blocks as they are, and draws them into a plain texture.
import { CompressedTexture } from 'three/src/textures/CompressedTexture.js';
import fragmentShader from '../../../../shaders/hap.glsl?raw';
import {
  BufferGeometry,
  Camera,
  DataTexture,
  GLSL3,
  Mesh,
  NearestFilter,
  NoBlending,
  RGBA_BPTC_Format,
  RGBAIntegerFormat,
  RGBA_S3TC_DXT5_Format,
  RGB_S3TC_DXT1_Format,
  RGIntegerFormat,
  RawShaderMaterial,
  UnsignedIntType,
  WebGLRenderTarget,
  type WebGLRenderer,
} from '../../../core/gpu/three';
import type { Size } from '../../../core/node/definition';
import type { SelfUploading } from '../../../core/node/devices';
import type { PictureTexture } from '../../../core/runtime/gpu';
import { bytesPerBlock, type BlockPlane } from '../hap';

export interface HapPicture extends SelfUploading {
  planes: readonly BlockPlane[];
}

const S3TC = 'WEBGL_compressed_texture_s3tc';
export const BPTC = 'EXT_texture_compression_bptc';
/** For each kind of block: the extension with which a GPU decodes it, and three's name for it. */
const GPU_FORMATS = {
  dxt1: [S3TC, RGB_S3TC_DXT1_Format],
  dxt5: [S3TC, RGBA_S3TC_DXT5_Format],
  ycocg: [S3TC, RGBA_S3TC_DXT5_Format],
  bc7: [BPTC, RGBA_BPTC_Format],
} as const;
const VERTEX_SHADER = 'void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }';

/** The first material of each kind is never disposed of, so that its program is compiled only once. */
const keptMaterials = new WeakMap<WebGLRenderer, Map<string, RawShaderMaterial>>();

/** `size` is that of the frames, and `shownSize` that of the picture, which differs if its pixels are not square. */
export function hapTexture(renderer: WebGLRenderer, [width, height]: Size, shownSize: Size): PictureTexture {
  const target = new WebGLRenderTarget(...shownSize, { depthBuffer: false });
  const kept = keptMaterials.get(renderer) ?? new Map<string, RawShaderMaterial>();
  keptMaterials.set(renderer, kept);
  const geometry = new BufferGeometry();
  geometry.setDrawRange(0, 3);
  const across = Math.ceil(width / 4);
  const down = Math.ceil(height / 4);
  let drawing:
    | { formats: string; textures: (CompressedTexture | DataTexture)[]; mesh: Mesh<BufferGeometry, RawShaderMaterial> }
    | undefined;

  const textureFor = ({ format }: BlockPlane): CompressedTexture | DataTexture => {
    const [extension, gpuFormat] = format === 'alpha' ? [] : GPU_FORMATS[format];
    if (extension && renderer.extensions.has(extension))
      return Object.assign(new CompressedTexture([], 4 * across, 4 * down, gpuFormat), {
        minFilter: NearestFilter,
        magFilter: NearestFilter,
      });
    return new DataTexture(
      null,
      across,
      down,
      bytesPerBlock(format) === 8 ? RGIntegerFormat : RGBAIntegerFormat,
      UnsignedIntType,
    );
  };
  const prepare = (planes: readonly BlockPlane[], formats: string): NonNullable<typeof drawing> => {
    const textures = planes.map(textureFor);
    const format = planes[0]?.format;
    const defines = {
      COLOUR: textures[0] instanceof CompressedTexture ? 0 : format === 'dxt1' ? 1 : 5,
      YCOCG: format === 'ycocg',
      HAS_ALPHA_PLANE: planes.length > 1,
      PIXEL_SHAPE: `vec2(${width / shownSize[0]}, ${height / shownSize[1]})`,
    };
    const uniforms = { colourPlane: { value: textures[0] }, alphaPlane: { value: textures[1] } };
    const material = new RawShaderMaterial({
      glslVersion: GLSL3,
      vertexShader: VERTEX_SHADER,
      fragmentShader,
      defines,
      uniforms,
      blending: NoBlending,
      depthTest: false,
    });
    if (!kept.has(JSON.stringify(defines))) kept.set(JSON.stringify(defines), material);
    return { formats, textures, mesh: Object.assign(new Mesh(geometry, material), { frustumCulled: false }) };
  };
  const release = (): void => {
    if (drawing && ![...kept.values()].includes(drawing.mesh.material)) drawing.mesh.material.dispose();
    for (const texture of drawing?.textures ?? []) texture.dispose();
  };

  return {
    handle: target.texture,
    upload({ source }) {
      const { planes } = source as HapPicture;
      const formats = planes.map(({ format }) => format).join();
      if (drawing?.formats !== formats) {
        release();
        drawing = prepare(planes, formats);
      }
      for (const [index, texture] of drawing.textures.entries()) {
        const { blocks } = planes[index] as BlockPlane;
        if (texture instanceof CompressedTexture)
          texture.mipmaps = [{ data: blocks, width: 4 * across, height: 4 * down }];
        else texture.image.data = new Uint32Array(blocks.slice().buffer);
        texture.needsUpdate = true;
      }
      const previous = renderer.getRenderTarget();
      renderer.setRenderTarget(target);
      renderer.render(drawing.mesh, new Camera());
      renderer.setRenderTarget(previous);
    },
    dispose() {
      release();
      geometry.dispose();
      target.dispose();
    },
  };
}
