// A solid of eight nodes, against one shader that is written by hand for the same picture.
import prelude from '../../shaders/prelude.glsl?raw';
import shading from '../../shaders/shading.glsl?raw';
import srgb from '../../shaders/srgb.glsl?raw';
import surroundings from '../../shaders/surroundings.glsl?raw';
import { node } from '../support/nodes';
import { bareContext, knobProgram } from './bare';
import { atMost, ours, pictureOf, profile, race, requireMoving, requireSame } from './race';

const WIDTH = 640;
const HEIGHT = 360;
const NODES = {
  box: node('distance/solid', { shape: 'box', rounding: 0.05 }),
  ball: node('distance/solid', { radius: 0.62 }),
  carved: node('distance/combine', { mode: 'cut', softness: 0.05 }, { a: 'box', b: 'ball' }),
  ring: node('distance/solid', { shape: 'torus', radius: 0.7, thickness: 0.15 }),
  joined: node('distance/combine', { softness: 0.1 }, { a: 'carved', b: 'ring' }),
  turned: node('space/rotate', { speed: 0.1 }, { source: 'joined' }),
  floor: node('distance/solid', { shape: 'floor', centre: [0, -0.8, 0] }),
  all: node('distance/combine', { softness: 0 }, { a: 'turned', b: 'floor' }),
  march: node('distance/raymarch', { roughness: 0.1, metal: 0.5, antialias: 'off' }, { source: 'all' }),
  screen: node('output/screen', {}, { source: 'march' }),
};

/** Each vector is four of the patch's numbers. */
const NUMBERS = {
  box: [0.45, 0.45, 0.45, 0.05],
  ball: [0, 0, 0, 0.62],
  ring: [0.7, 0.075, 0.8, 0],
  blends: [0.05, 0.25 / 0.05, 0.1, 0.25 / 0.1],
  finish: [0.1, 0.5, 0.8, 0.3],
  toSun: [...[-0.5, 0.8, 0.5].map((part) => part / Math.hypot(0.5, 0.8, 0.5)), 0],
  sun: [0.8, 0.7103, 0.5963, 0],
  base: [0.6939, 0.6445, 0.5711, 0],
};

const BY_HAND = `${prelude}${srgb}${surroundings}${shading}
out vec4 result;
float melt(float a, float b, vec2 blend) {
  float overlap = max(blend.x - abs(a - b), 0.0);
  return min(a, b) - overlap * overlap * blend.y;
}
float solid(vec3 p) {
  vec3 q = vec3(turn.x * p.x - turn.y * p.z, p.y, turn.y * p.x + turn.x * p.z), beyond = abs(q) - box.xyz;
  float cube = length(max(beyond, 0.0)) + min(largest(beyond), 0.0) - box.w;
  float hoop = length(vec2(length(q.xy) - ring.x, q.z)) - ring.y;
  return min(melt(-melt(-cube, distance(q, ball.xyz) - ball.w, blends.xy), hoop, blends.zw), p.y + ring.z);
}
void main() {
  const float LENS = 0.36397023, WIDENING = 0.5 * LENS / ${HEIGHT}.0;
  vec3 from = vec3(0.0, 0.0, 1.0 / LENS), way = normalize(vec3((2.0 * gl_FragCoord.xy - vec2(${WIDTH}, ${HEIGHT})) * (LENS / ${HEIGHT}.0), -1.0));
  vec3 light = vec3(0.0), kept = vec3(1.0), mirrored = light;
  float limit = -16.0 / way.z, travelled = 0.0, cover = 0.0;
  for (int bounce = 0; bounce < 2; bounce++) {
    float along = 0.0;
    for (int taken = 0; taken < 160 && along < limit; taken++) {
      float gap = solid(from + along * way);
      along += gap;
      if (abs(gap) < WIDENING * (travelled + along)) break;
    }
    if (along >= limit) break;
    if (bounce == 0) cover = 1.0 - smoothstep(8.0, 16.0, -along * way.z);
    travelled += along;
    vec3 hit = from + along * way;
    float reach = 2.0 * WIDENING * travelled;
    vec2 k = vec2(1.0, -1.0);
    vec4 taps = vec4(solid(hit + reach * k.xyy), solid(hit + reach * k.yyx), solid(hit + reach * k.yxy), solid(hit + reach * k.xxx));
    vec3 normal = normalize(k.xyy * taps.x + k.yyx * taps.y + k.yxy * taps.z + taps.w);
    hit -= normal * dot(taps, vec4(0.25));
    const vec3 AWAY = vec3(0.04, 0.1131, 0.32);
    float open = dot(clamp(vec3(solid(hit + AWAY.x * normal), solid(hit + AWAY.y * normal), solid(hit + AWAY.z * normal)) / AWAY, 0.0, 1.0), vec3(1.0 / 3.0));
    open = mix(1.0, open * open, finish.z);
    from = hit + 3.0 * reach * normal;
    float facing = max(dot(normal, toSun.xyz), 0.0), lit = float(facing > 0.0), onward = 0.02;
    for (int taken = 0; taken < 48 && lit > 0.005 && onward < 6.0; taken++) {
      float gap = solid(from + onward * toSun.xyz);
      lit = min(lit, 0.5 + gap / (finish.w * onward));
      onward += max(gap, 0.01 + 0.04 * onward);
    }
    vec3 shine = mirroredShare(mix(vec3(0.04), base.rgb, finish.y), -dot(way, normal), finish.x), sunlit = sun.rgb * smoothstep(0.0, 1.0, lit) * facing;
    light += kept * ((1.0 - shine) * (1.0 - finish.y) * base.rgb * (sunlit + open * studioLight(normal, 1.0)) + shine * sunlit * highlight(normal, -way, toSun.xyz, finish.x));
    way = reflect(way, normal);
    kept *= shine;
    mirrored = kept * studioLight(way, finish.x) * (bounce == 0 ? 1.0 : open);
    limit = 8.0;
  }
  result = vec4(toShown(light + mirrored) * cover, 1.0);
}`;

/** Only the turn is live. Its other numbers are constants, which the driver can fold. */
function byHand() {
  const gl = bareContext(WIDTH, HEIGHT);
  const constants = Object.entries(NUMBERS).map(([name, parts]) => `const vec4 ${name} = vec4(${parts});\n`);
  const use = knobProgram(gl, { vec2: ['turn'] }, constants.join('') + BY_HAND);
  let frames = 0;
  const frame = () => {
    const angle = (2 * Math.PI * 0.1 * frames++) / 60;
    use({ turn: [Math.cos(angle), Math.sin(angle)] });
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  };
  return { gl, frame };
}

export async function raymarch() {
  const contenders = {
    ours: await ours({ format: 'fieldwork', version: 3, stage: [WIDTH, HEIGHT], nodes: NODES }),
    byHand: byHand(),
  };
  for (const [who, contender] of Object.entries(contenders)) requireMoving(who, contender);
  requireSame('The hand-written march', pictureOf(contenders.ours), pictureOf(contenders.byHand), 1);
  const ratio = await race(contenders, { rounds: 7, frames: 3 });
  await profile('raymarch', contenders.ours);
  return [atMost('raymarch: ours / by hand', ratio('ours', 'byHand'), 1.25)];
}
