// particles.json in bare WebGL2: the same three scatters and formats, with its numbers baked in and nothing else.
import alea from 'alea';
import chanceGlsl from '../../shaders/chance.glsl?raw';
import { capabilitiesOf } from '../../src/core/gpu/formats';
import { bareContext, bareProgram } from './bare';

const WIDTH = 1024;
const HEIGHT = 512;
const COLUMNS = 51;
const ROWS = 26;

const COMMON = `
  precision highp usampler2D;
  const vec2 STAGE = vec2(2.0, 1.0), CELL = 2.0 * STAGE / vec2(${COLUMNS}, ${ROWS});
  const vec3 LUMA = vec3(0.2126, 0.7152, 0.0722);
  const float STEP = 1.0 / 60.0;
  vec4 at(sampler2D image, vec2 p) { return textureLod(image, p / STAGE * 0.5 + 0.5, 0.0); }
  vec2 turnOf(float degrees) { return vec2(cos(radians(degrees)), sin(radians(degrees))); }
  #define HERE ivec2(gl_FragCoord.xy)
`;

const step = (side) => `${COMMON}${chanceGlsl}
  uniform usampler2D places, motions, looks;
  uniform sampler2D altitude, crowd, flow;
  uniform float seed;
  layout(location = 0) out uvec4 placeOut;
  layout(location = 1) out uvec4 motionOut;
  layout(location = 2) out uvec4 lookOut;
  float height(vec2 p) { return dot(at(altitude, p).rgb, LUMA); }
  float pressure(vec2 p) { float density = at(crowd, p).z; return density / (density + 4.0); }
  void main() {
    vec4 place = uintBitsToFloat(texelFetch(places, HERE, 0)), motion = uintBitsToFloat(texelFetch(motions, HERE, 0));
    lookOut = texelFetch(looks, HERE, 0);
    if (place.w > 0.0) {
      vec2 p = place.xy, ahead = 0.008 * normalize(motion.xy), aside = vec2(-ahead.y, ahead.x), x = vec2(0.06, 0.0);
      float left = height(p + aside), right = height(p - aside);
      float turn = (left - right) * (left > right ? 0.2 : 0.1);
      vec2 v = mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * motion.xy;
      vec2 away = vec2(pressure(p - x) - pressure(p + x), pressure(p - x.yx) - pressure(p + x.yx)) / 0.12;
      v += STEP * (0.2 * away + at(flow, p).xy - v);
      place.xy += v * STEP;
      motion = vec4(v, 0.0, motion.w + STEP);
      if (left + right + height(p + ahead) + height(p - ahead) < 0.8) place.w -= 1.0001 / 90.0;
      if (any(greaterThan(abs(place.xy), STAGE))) place.w = 0.0;
    }
    if (place.w <= 0.0) {
      int index = HERE.y * ${side} + HERE.x;
      vec4 luck = chances(index, seed), more = chances(~index, seed);
      vec2 v = turnOf(360.0 * (luck.z - 0.5)) * (0.4 + 0.2 * luck.y);
      place = vec4(0.8 * inDisc(more.xy) + v * STEP * more.z, 0.0, motion.w > 0.0 ? 1.0 : luck.x);
      motion = vec4(v, 0.0, 0.0);
      lookOut = uvec4(packHalf2x16(vec2(1.0, 148.0 / 255.0)), packHalf2x16(vec2(64.0 / 255.0, 1.0)), 0u, 0u);
    }
    placeOut = floatBitsToUint(place);
    motionOut = floatBitsToUint(motion);
  }`;

/** Shares `value` out between the four pixels around each particle. */
const splat = (side, size, value) => [
  `flat in vec2 centre; flat in vec4 value; out vec4 result;
  void main() { vec2 tent = max(1.0 - abs(gl_FragCoord.xy - centre), 0.0); result = value * tent.x * tent.y; }`,
  `${COMMON}
  uniform usampler2D places, motions, looks;
  flat out vec2 centre; flat out vec4 value;
  void main() {
    ivec2 cell = ivec2(gl_VertexID & ${side - 1}, gl_VertexID >> ${Math.log2(side)});
    vec2 clip = uintBitsToFloat(texelFetch(places, cell, 0).xy) / STAGE;
    ${value}
    centre = (0.5 * clip + 0.5) * vec2(${size});
    gl_Position = vec4(clip, 0.0, 1.0);
    gl_PointSize = 2.0;
  }`,
];
const COLOUR =
  'uvec2 look = texelFetch(looks, cell, 0).xy; vec3 rgb = vec3(unpackHalf2x16(look.x), unpackHalf2x16(look.y).x);';

const SPREAD = `${COMMON} uniform sampler2D altitude; out vec4 result;
  vec4 beside(int x, int y) { return texelFetch(altitude, clamp(HERE + ivec2(x, y), ivec2(0), ivec2(${WIDTH - 1}, ${HEIGHT - 1})), 0); }
  void main() {
    vec3 rgb = 0.95 * (0.25 * (beside(1, 0) + beside(-1, 0) + beside(0, 1) + beside(0, -1)) + 2.0 * beside(0, 0)).rgb / 3.0;
    result = vec4(rgb / max(dot(rgb, LUMA), 1.0), 1.0);
  }`;
const DRIFT = `${COMMON} uniform sampler2D crowd, flow, gathered; out vec4 result;
  void main() {
    vec2 p = gl_FragCoord.xy * CELL - STAGE - texelFetch(flow, HERE, 0).xy * STEP, x = vec2(CELL.x, 0.0), y = vec2(0.0, CELL.y);
    vec4 around = 0.25 * (at(crowd, p + x) + at(crowd, p - x) + at(crowd, p + y) + at(crowd, p - y));
    result = mix(texelFetch(gathered, HERE, 0), mix(around, at(crowd, p), exp(-10.0 * STEP)), exp(-STEP / 0.3));
  }`;
const FLOW = `${COMMON} uniform sampler2D crowd; out vec4 result;
  void main() { vec4 cell = texelFetch(crowd, HERE, 0); result = vec4(cell.xy / (cell.z + 0.02), 0.0, 1.0); }`;
const FADE = `${COMMON} uniform sampler2D light; out vec4 result;
  void main() { result = texelFetch(light, HERE, 0) * exp(-STEP / 0.1); }`;
const SHOW = `${COMMON} uniform sampler2D light; out vec4 result;
  void main() {
    vec3 sum = texelFetch(light, HERE, 0).rgb * 6.0 * sqrt(1.0 - exp(-STEP / 0.1));
    result = vec4(1.0 - exp(-sum - 0.06 * dot(sum, LUMA)), 1.0);
  }`;

export function particlesByHand(count) {
  const gl = bareContext(WIDTH, HEIGHT);
  const side = 2 ** Math.ceil(Math.log2(count) / 2);
  const lightFormat = capabilitiesOf(gl).software ? gl.RGBA32F : gl.RGBA16F;

  const target = (width, height, format = gl.RGBA32F, parts = 1) => {
    const framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    const textures = Array.from({ length: parts }, (_, part) => {
      const texture = gl.createTexture();
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height);
      for (const name of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
        gl.texParameteri(gl.TEXTURE_2D, name, parts > 1 ? gl.NEAREST : gl.LINEAR);
      for (const name of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
        gl.texParameteri(gl.TEXTURE_2D, name, gl.CLAMP_TO_EDGE);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0 + part, gl.TEXTURE_2D, texture, 0);
      return texture;
    });
    gl.drawBuffers(textures.map((_, part) => gl.COLOR_ATTACHMENT0 + part));
    return { framebuffer, width, height, textures, texture: textures[0] };
  };
  const pair = (...spec) => [target(...spec), target(...spec)];
  const points = pair(side, Math.ceil(count / side), gl.RGBA32UI, 3);
  const altitude = pair(WIDTH, HEIGHT);
  const light = pair(WIDTH, HEIGHT, lightFormat);
  const crowd = pair(COLUMNS, ROWS);
  const [flow, gathered] = pair(COLUMNS, ROWS);

  const weight = (10_000 / count).toFixed(8);
  const area = (size) => ((Math.PI / 4) * ((size * HEIGHT) / 2) ** 2).toFixed(8);
  const [move, spread, drift, derive, fade, show] = [step(side), SPREAD, DRIFT, FLOW, FADE, SHOW].map((source) =>
    bareProgram(gl, source),
  );
  const [tread, shine, gather] = [
    [[WIDTH, HEIGHT], `${COLOUR} value = vec4(rgb / dot(rgb, LUMA) * 0.06 * ${weight} * ${area(0.0044)}, 0.0);`],
    [[WIDTH, HEIGHT], `${COLOUR} value = vec4(rgb, 1.0) * ${weight} * ${area(0.005)};`],
    [
      [COLUMNS, ROWS],
      `clip = clamp(clip, -1.0 + 0.5 * CELL / STAGE, 1.0 - 0.5 * CELL / STAGE);
      value = vec4(uintBitsToFloat(texelFetch(motions, cell, 0).xy), 1.0, 0.0) * ${((COLUMNS * ROWS) / count).toFixed(8)};`,
    ],
  ].map(([size, value]) => bareProgram(gl, ...splat(side, size, value)));

  const aim = ({ framebuffer, width, height }) => {
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.viewport(0, 0, width, height);
  };
  const cover = (into, use, uniforms) => {
    aim(into);
    use(uniforms);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  };
  const advance = (buffers, use, uniforms) => {
    cover(buffers[1], use, uniforms);
    buffers.push(buffers.shift());
  };
  const particles = () =>
    Object.fromEntries(['places', 'motions', 'looks'].map((name, part) => [name, points[0].textures[part]]));
  const scatter = (into, use) => {
    aim(into);
    use(particles());
    gl.drawArrays(gl.POINTS, 0, count);
  };

  const random = alea(0, 'particles');
  gl.blendFunc(gl.ONE, gl.ONE);
  const frame = () => {
    advance(crowd, drift, { crowd: crowd[0].texture, flow: flow.texture, gathered: gathered.texture });
    cover(flow, derive, { crowd: crowd[0].texture });
    const seed = Math.floor(random() * 2 ** 24);
    advance(points, move, {
      ...particles(),
      altitude: altitude[0].texture,
      crowd: crowd[0].texture,
      flow: flow.texture,
      seed,
    });
    advance(light, fade, { light: light[0].texture });
    aim(gathered);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.enable(gl.BLEND);
    scatter(gathered, gather);
    scatter(altitude[0], tread);
    scatter(light[0], shine);
    gl.disable(gl.BLEND);
    advance(altitude, spread, { altitude: altitude[0].texture });
    cover({ framebuffer: null, width: WIDTH, height: HEIGHT }, show, { light: light[0].texture });
  };
  return { gl, frame };
}
