// The fastest frame of particles.json that we can write in bare WebGL2. Its numbers are baked in, and since all of its
// particles have one colour, a single scatter serves the footprints, the light and the pressure. The channels of the
// one large texture are altitude, light, and this step's momentum along x and y.
import alea from 'alea';
import chanceGlsl from '../../shaders/chance.glsl?raw';
import { bareContext, bareProgram } from './bare';

const WIDTH = 1024;
const HEIGHT = 512;
const COLUMNS = 51;
const ROWS = 26;
/** The pressure's grid is gathered from blocks of this many pixels a side. */
const BLOCK = 4;

const COMMON = `
  precision highp usampler2D;
  const vec2 STAGE = vec2(2.0, 1.0), CELL = 2.0 * STAGE / vec2(${COLUMNS}, ${ROWS});
  const vec3 LUMA = vec3(0.2126, 0.7152, 0.0722);
  const vec3 COLOUR = vec3(255.0, 148.0, 64.0) / 255.0;
  const float STEP = 1.0 / 60.0, FADE = exp(-STEP / 0.1);
  vec4 at(sampler2D image, vec2 p) { return textureLod(image, p / STAGE * 0.5 + 0.5, 0.0); }
  vec2 turnOf(float degrees) { return vec2(cos(radians(degrees)), sin(radians(degrees))); }
  #define HERE ivec2(gl_FragCoord.xy)
`;

const step = (side) => `${COMMON}${chanceGlsl}
  uniform usampler2D places, motions;
  uniform sampler2D surface, crowd, flow;
  uniform float seed;
  layout(location = 0) out uvec4 placeOut;
  layout(location = 1) out uvec4 motionOut;
  float height(vec2 p) { return at(surface, p).x; }
  float pressure(vec2 p) { float density = at(crowd, p).z; return density / (density + 4.0); }
  void main() {
    vec4 place = uintBitsToFloat(texelFetch(places, HERE, 0)), motion = uintBitsToFloat(texelFetch(motions, HERE, 0));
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
      
    }
    placeOut = floatBitsToUint(place);
    motionOut = floatBitsToUint(motion);
  }`;

/** Shares each particle out between the four pixels around it. */
const splat = (side, count) => [
  `flat in vec2 centre; flat in vec4 value; out vec4 result;
  void main() { vec2 tent = max(1.0 - abs(gl_FragCoord.xy - centre), 0.0); result = value * tent.x * tent.y; }`,
  `${COMMON}
  uniform usampler2D places, motions;
  flat out vec2 centre; flat out vec4 value;
  void main() {
    ivec2 cell = ivec2(gl_VertexID & ${side - 1}, gl_VertexID >> ${Math.log2(side)});
    vec2 clip = uintBitsToFloat(texelFetch(places, cell, 0).xy) / STAGE;
    value = vec4(${0.06 * areaOf(0.0044)}, 1.0, uintBitsToFloat(texelFetch(motions, cell, 0).xy)) * ${(10_000 / count).toFixed(8)};
    centre = (0.5 * clip + 0.5) * vec2(${WIDTH}, ${HEIGHT});
    gl_Position = vec4(clip, 0.0, 1.0);
    gl_PointSize = 2.0;
  }`,
];
/** Of a dot, in pixels. */
const areaOf = (size) => (Math.PI / 4) * ((size * HEIGHT) / 2) ** 2;

const BLOCKS = `${COMMON} uniform sampler2D surface; out vec4 result;
  vec4 four(float x, float y) { return textureLod(surface, (${BLOCK}.0 * gl_FragCoord.xy + vec2(x, y)) / vec2(${WIDTH}, ${HEIGHT}), 0.0); }
  void main() { result = 4.0 * (four(-1.0, -1.0) + four(1.0, -1.0) + four(-1.0, 1.0) + four(1.0, 1.0)); }`;
/** Gives momentum, this step's density, and all the light. The density is what the light has gained since it faded. */
const GATHER = `${COMMON} uniform sampler2D blocks, gathered; out vec4 result;
  const vec2 GRID = vec2(${COLUMNS}, ${ROWS}), BLOCKS = vec2(${WIDTH / BLOCK}, ${HEIGHT / BLOCK});
  void main() {
    ivec2 first = ivec2(max((gl_FragCoord.xy - 1.0) / GRID * BLOCKS, 0.0));
    ivec2 last = ivec2(min((gl_FragCoord.xy + 1.0) / GRID * BLOCKS, BLOCKS - 1.0));
    vec4 sum = vec4(0.0);
    for (int y = first.y; y <= last.y; y++) for (int x = first.x; x <= last.x; x++) {
      vec2 tent = max(1.0 - abs(clamp((vec2(x, y) + 0.5) / BLOCKS * GRID, vec2(0.5), GRID - 0.5) - gl_FragCoord.xy), 0.0);
      sum += texelFetch(blocks, ivec2(x, y), 0) * tent.x * tent.y;
    }
    sum *= ${(COLUMNS * ROWS) / 10_000};
    result = vec4(sum.zw, sum.y - FADE * texelFetch(gathered, HERE, 0).w, sum.y);
  }`;
const SPREAD = `${COMMON} uniform sampler2D surface; out vec4 result;
  vec4 beside(int x, int y) { return texelFetch(surface, clamp(HERE + ivec2(x, y), ivec2(0), ivec2(${WIDTH - 1}, ${HEIGHT - 1})), 0); }
  void main() {
    vec4 own = beside(0, 0);
    float around = 0.25 * (beside(1, 0).x + beside(-1, 0).x + beside(0, 1).x + beside(0, -1).x);
    result = vec4(min(0.95 * (around + 2.0 * own.x) / 3.0, 1.0), FADE * own.y, 0.0, 0.0);
  }`;
const DRIFT = `${COMMON} uniform sampler2D crowd, flow, gathered; out vec4 result;
  void main() {
    vec2 p = gl_FragCoord.xy * CELL - STAGE - texelFetch(flow, HERE, 0).xy * STEP, x = vec2(CELL.x, 0.0), y = vec2(0.0, CELL.y);
    vec4 around = 0.25 * (at(crowd, p + x) + at(crowd, p - x) + at(crowd, p + y) + at(crowd, p - y));
    result = mix(texelFetch(gathered, HERE, 0), mix(around, at(crowd, p), exp(-10.0 * STEP)), exp(-STEP / 0.3));
  }`;
const FLOW = `${COMMON} uniform sampler2D crowd; out vec4 result;
  void main() { vec4 cell = texelFetch(crowd, HERE, 0); result = vec4(cell.xy / (cell.z + 0.02), 0.0, 1.0); }`;

const SHOW = `${COMMON} uniform sampler2D surface; out vec4 result;
  void main() {
    vec3 sum = texelFetch(surface, HERE, 0).y * (COLOUR * ${6 * areaOf(0.005)} * sqrt(1.0 - FADE));
    result = vec4(1.0 - exp(-sum - 0.06 * dot(sum, LUMA)), 1.0);
  }`;

export function particlesByHand(count) {
  const gl = bareContext(WIDTH, HEIGHT);
  const side = 2 ** Math.ceil(Math.log2(count) / 2);
  for (const name of ['EXT_color_buffer_float', 'EXT_float_blend', 'OES_texture_float_linear']) gl.getExtension(name);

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
  const points = pair(side, Math.ceil(count / side), gl.RGBA32UI, 2);
  const surface = pair(WIDTH, HEIGHT);
  const blocks = target(WIDTH / BLOCK, HEIGHT / BLOCK);
  const crowd = pair(COLUMNS, ROWS);
  const gathered = pair(COLUMNS, ROWS);
  const flow = target(COLUMNS, ROWS);

  const [move, shrink, gather, spread, drift, derive, show] = [
    step(side),
    BLOCKS,
    GATHER,
    SPREAD,
    DRIFT,
    FLOW,
    SHOW,
  ].map((source) => bareProgram(gl, source));
  const scatter = bareProgram(gl, ...splat(side, count));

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
  const particles = () => ({ places: points[0].textures[0], motions: points[0].textures[1] });

  const random = alea(0, 'particles');
  gl.blendFunc(gl.ONE, gl.ONE);
  const frame = () => {
    advance(crowd, drift, { crowd: crowd[0].texture, flow: flow.texture, gathered: gathered[0].texture });
    cover(flow, derive, { crowd: crowd[0].texture });
    const seed = Math.floor(random() * 2 ** 24);
    advance(points, move, {
      ...particles(),
      surface: surface[0].texture,
      crowd: crowd[0].texture,
      flow: flow.texture,
      seed,
    });
    aim(surface[0]);
    scatter(particles());
    gl.enable(gl.BLEND);
    gl.drawArrays(gl.POINTS, 0, count);
    gl.disable(gl.BLEND);
    const trodden = { surface: surface[0].texture };
    cover(blocks, shrink, trodden);
    advance(gathered, gather, { blocks: blocks.texture, gathered: gathered[0].texture });
    advance(surface, spread, trodden);
    cover({ framebuffer: null, width: WIDTH, height: HEIGHT }, show, trodden);
  };
  return { gl, frame };
}
