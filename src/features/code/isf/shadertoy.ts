// A single-pass Shadertoy shader in an ISF node, run with a header that is made for it.
import { tokenize } from '../tokens';
import { headerOf } from './header';
import type { Dialect } from './parsed';

const CHANNELS = [0, 1, 2, 3].map((index) => `iChannel${index}`);

/** Shadertoy's uniforms, in terms of ISF's. */
export const SHADERTOY_GLOBALS: Readonly<Record<string, readonly [type: string, value: string]>> = {
  iResolution: ['vec3', 'vec3(@RENDERSIZE, 1.0)'],
  iTime: ['float', '@TIME'],
  iGlobalTime: ['float', '@TIME'],
  iTimeDelta: ['float', '@TIMEDELTA'],
  iFrame: ['int', '@FRAMEINDEX'],
  iFrameRate: ['float', '60.0'],
  iSampleRate: ['float', '48000.0'],
  iDate: ['vec4', '@DATE - vec4(0.0, 1.0, 0.0, 0.0)'],
  iMouse: ['vec4', '(@mouse * @RENDERSIZE).xyxy * vec4(1.0, 1.0, @pressed ? 1.0 : -1.0, -1.0)'],
  iChannelTime: ['float[4]', 'float[4](@TIME, @TIME, @TIME, @TIME)'],
  iChannelResolution: ['vec3[4]', `vec3[4](${CHANNELS.map(() => 'vec3(@RENDERSIZE, 1.0)').join(', ')})`],
};

export function isShadertoy(code: string): boolean {
  return /\bvoid\s+mainImage\s*\(/.test(code);
}

export function shadertoyDialect(code: string): Dialect {
  const words = new Set(tokenize(code).map(({ text }) => text));
  const mouse = [
    { NAME: 'mouse', TYPE: 'point2D', MIN: 0, MAX: 1 },
    { NAME: 'pressed', TYPE: 'bool' },
  ];
  const channels = CHANNELS.flatMap((NAME, index) =>
    words.has(NAME) ? { NAME, TYPE: 'image', LABEL: `Channel ${index}` } : [],
  );
  const header = headerOf({
    DESCRIPTION: 'A Shadertoy shader',
    INPUTS: [...channels, ...(words.has('iMouse') ? mouse : [])],
  });
  return { header, entry: 'mainImage', globals: SHADERTOY_GLOBALS, isOpaque: true, repeatsImages: true };
}
