// Random numbers that depend on an index and a seed alone. The multipliers are the published "lowbias32" pair.
uint scramble(uint key) {
  key = (key ^ (key >> 16)) * 0x7feb352du;
  key = (key ^ (key >> 15)) * 0x846ca68bu;
  return key ^ (key >> 16);
}

// Four numbers from 0 to 1. `seed` is a whole number below 2^24, and another seed gives four others.
vec4 chances(int index, float seed) {
  uint a = scramble(uint(index) * 0x9e3779b1u + scramble(uint(seed) + 1u)), b = scramble(a + 0x632be5abu);
  return (vec4(uvec4(a, a >> 16, b, b >> 16) & 0xffffu) + 0.5) / 65536.0;
}

// Maps two random numbers evenly onto the disc of radius 1.
vec2 inDisc(vec2 chance) {
  return sqrt(chance.x) * turnOf(360.0 * chance.y);
}

// Turns a colour up to half way round the colour wheel, either way: `chance` 0.5 leaves it alone.
vec4 varied(vec4 colour, float amount, float chance) {
  vec2 turn = turnOf(360.0 * amount * (chance - 0.5));
  vec3 rgb = mix(vec3(dot(colour.rgb, vec3(1.0 / 3.0))), colour.rgb, turn.x) + (colour.brg - colour.gbr) * (0.57735027 * turn.y);
  return vec4(max(rgb, 0.0), colour.a);
}

// A golden-ratio sequence from 0 to 1, for a few things that should differ as much as they can. Index 0 gives 0.5.
float spreadOut(int index) {
  return float((uint(index) * 0x9e3779b9u + 0x80000000u) >> 8) / 16777216.0;
}

// Moves red, green and blue each by up to its own `amounts`, either way.
vec4 channelsVaried(vec4 colour, vec3 amounts, vec3 chance) {
  return vec4(max(colour.rgb + amounts * (2.0 * chance - 1.0), 0.0), colour.a);
}
