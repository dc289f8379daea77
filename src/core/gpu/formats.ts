// What this device can do, and the texture that serves a buffer on it.
import type { DeviceLimits } from '../compile/plan';
import type { BufferSpec } from '../node/definition';
import { Refusal } from '../patch/refusal';
import {
  ClampToEdgeWrapping,
  DepthStencilFormat,
  DepthTexture,
  UnsignedInt248Type,
  FloatType,
  HalfFloatType,
  LinearFilter,
  LinearMipmapLinearFilter,
  MirroredRepeatWrapping,
  NearestFilter,
  RepeatWrapping,
  RGBAIntegerFormat,
  RGBFormat,
  UnsignedByteType,
  UnsignedIntType,
  WebGLArrayRenderTarget,
  WebGLRenderTarget,
  type RenderTargetOptions,
  type TextureDataType,
} from './three';

export interface Capabilities {
  renderer: string;
  limits: DeviceLimits;
  drawsFloat: boolean;
  filtersFloat: boolean;
  blendsFloat: boolean;
  /**
   * A population's three textures can be drawn into at once. They take 384 bits a pixel, and older Apple GPUs allow
   * 256.
   */
  drawsWholePoints: boolean;
  /**
   * WebGL runs on the CPU. The three settings below are then chosen for it, and the benchmark `software` measures each.
   */
  software: boolean;
  /** How many vectors of varyings may carry uniforms to the fragment stage. See `stagesOf`. */
  relayVectors: number;
  /** Buffers that ask for half floats get full ones, since a CPU has to convert every half float. */
  avoidsHalves: boolean;
  anisotropy: number;
  canvasHasAlpha: boolean;
}

export function capabilitiesOf(gl: WebGL2RenderingContext): Capabilities {
  const drawsFloat = gl.getExtension('EXT_color_buffer_float') !== null && canDraw(gl, [gl.RGBA32F]);
  gl.getExtension('EXT_color_buffer_half_float');
  // Metal and Direct3D take a flat varying from a triangle's first vertex, and emulate any other choice at great cost.
  const provoking = gl.getExtension('WEBGL_provoking_vertex');
  provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
  if (!canDraw(gl, [gl.RGBA16F])) {
    throw new Refusal('This graphics device cannot draw into floating-point textures, which Fieldwork needs.');
  }
  const info = gl.getExtension('WEBGL_debug_renderer_info');
  const renderer = String(gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
  const software = /swiftshader|llvmpipe|basic render/i.test(renderer);
  return {
    renderer,
    drawsFloat,
    filtersFloat: gl.getExtension('OES_texture_float_linear') !== null,
    blendsFloat: gl.getExtension('EXT_float_blend') !== null,
    drawsWholePoints: canDraw(gl, [gl.RGBA32UI, gl.RGBA32UI, gl.RGBA32UI]),
    software,
    relayVectors: software ? gl.getParameter(gl.MAX_VARYING_VECTORS) - 2 : 0,
    avoidsHalves: software,
    anisotropy: software ? 1 : 8,
    canvasHasAlpha: gl.getContextAttributes()?.alpha ?? true,
    limits: {
      samplers: gl.getParameter(gl.MAX_TEXTURE_IMAGE_UNITS),
      uniformVectors: gl.getParameter(gl.MAX_FRAGMENT_UNIFORM_VECTORS),
      textureSide: gl.getParameter(gl.MAX_TEXTURE_SIZE),
      layers: gl.getParameter(gl.MAX_ARRAY_TEXTURE_LAYERS),
      pointSize: gl.getParameter(gl.ALIASED_POINT_SIZE_RANGE)[1],
    },
  };
}

/** Whether a framebuffer with those attachments is complete. */
function canDraw(gl: WebGL2RenderingContext, formats: readonly number[]): boolean {
  const framebuffer = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  const textures = formats.map((format, at) => {
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, format, 1, 1);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0 + at, gl.TEXTURE_2D, texture, 0);
    return texture;
  });
  const isComplete = gl.checkFramebufferStatus(gl.FRAMEBUFFER) === gl.FRAMEBUFFER_COMPLETE;
  gl.deleteFramebuffer(framebuffer);
  for (const texture of textures) gl.deleteTexture(texture);
  return isComplete || gl.isContextLost();
}

function dataType(
  { precision, filter, layers, blended, samples }: BufferSpec,
  capabilities: Capabilities,
): TextureDataType {
  if (precision === 'byte') return UnsignedByteType;
  const wantsFloat = precision === 'float' || (capabilities.avoidsHalves && !layers && !samples);
  const hasFloat =
    capabilities.drawsFloat &&
    (capabilities.filtersFloat || filter === 'nearest') &&
    (capabilities.blendsFloat || !blended);
  return wantsFloat && hasFloat ? FloatType : HalfFloatType;
}

export function createRenderTarget(spec: BufferSpec, capabilities: Capabilities): WebGLRenderTarget {
  const { size, edge, layers } = spec;
  const wrap = edge === 'repeat' ? RepeatWrapping : edge === 'mirror' ? MirroredRepeatWrapping : ClampToEdgeWrapping;
  const filter = spec.filter === 'nearest' ? NearestFilter : LinearFilter;
  const options: RenderTargetOptions = {
    type: dataType(spec, capabilities),
    wrapS: wrap,
    wrapT: wrap,
    minFilter: filter,
    magFilter: filter,
    depthBuffer: spec.depth === true,
  };
  if (spec.filter === 'mipmap')
    Object.assign(options, {
      minFilter: LinearMipmapLinearFilter,
      generateMipmaps: true,
      anisotropy: capabilities.anisotropy,
    });
  if (spec.samples) {
    const samples = spec.samples > 1 ? spec.samples : 0;
    Object.assign(options, {
      samples,
      depthBuffer: true,
      stencilBuffer: true,
      resolveDepthBuffer: spec.keepsDepth === true,
    });
    if (spec.keepsDepth)
      options.depthTexture = Object.assign(new DepthTexture(...size, UnsignedInt248Type), {
        format: DepthStencilFormat,
      });
  }
  if (spec.forCanvas && !capabilities.canvasHasAlpha)
    Object.assign(options, { format: RGBFormat, internalFormat: 'RGB8' });
  if (spec.points) Object.assign(options, { count: 3, type: UnsignedIntType, format: RGBAIntegerFormat });
  return layers ? new WebGLArrayRenderTarget(...size, layers, options) : new WebGLRenderTarget(...size, options);
}
