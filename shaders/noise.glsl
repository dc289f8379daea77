// Noise in three dimensions that changes in place. `loop` is its time, which has two axes so that it can go round a
// circle. Each runs from 0 to 1, and the noise is the same at both ends.

// A rotation that leaves no lattice axis along, or square to, any axis of the field, which hides the grid.
const mat3 NOISE_SKEW = mat3(145.0, 52.0, 164.0, -140.0, -89.0, 152.0, 100.0, -200.0, -25.0) / 225.0;
const uvec3 NOISE_STRIDES = uvec3(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);

// The multipliers are the published "lowbias32" pair.
uint noiseHash(uint key) {
  key = (key ^ (key >> 16)) * 0x7feb352du;
  key = (key ^ (key >> 15)) * 0x846ca68bu;
  return key ^ (key >> 16);
}

// Linear in the cell, so that a neighbour's key is one stride away.
uint noiseKey(vec3 cell, float seed) {
  uvec3 parts = uvec3(ivec3(cell)) * NOISE_STRIDES;
  return parts.x + parts.y + parts.z + noiseHash(uint(seed));
}

uvec4 noiseBytes(uint key) {
  uint bits = noiseHash(key);
  return uvec4(bits, bits >> 8, bits >> 16, bits >> 24) & 255u;
}

// What `noiseSwing` is multiplied by to run from -1 to 1. That is left to its callers, who can do it once for many.
const float NOISE_UNIT = 1.0 / 1073741824.0 / 1073741824.0;

// Four numbers that oscillate about zero, each a whole number of times along an axis: 16 to 47 along x.
vec4 noiseSwing(uint key, vec2 loop) {
  uint bits = noiseHash(key);
  // Only the lowest byte of each counts.
  uvec4 bytes = uvec4(bits, bits >> 8, bits >> 16, bits >> 24);
  // Counted in 2^-32 of a cycle, so that it wraps by itself.
  uvec2 time = uvec2(loop * 16777216.0) << 8;
  uvec4 cycle = (bytes << 24) + (bytes & 31u) * time.x + (16u * time.x + 0x80000000u);
  cycle += (((bytes.yzwx >> 1) & 127u) - 64u) * time.y;
  vec4 along = vec4(ivec4(cycle));
  return along * (2147483648.0 - abs(along));
}

// A corner's slope and height. The height keeps lattice points from standing still at zero, and the three rows are
// orthogonal, which gives three uncorrelated channels for one hash.
vec3 noiseCorner(uint key, vec3 offset, vec2 loop) {
  vec4 swing = noiseSwing(key, loop);
  vec4 to = vec4(offset, 0.3);
  return vec3(
    dot(swing, to),
    dot(swing, vec4(-to.y, to.x, -to.w, to.z)),
    dot(swing, vec4(-to.z, to.w, to.x, -to.y))
  );
}

// The two corners at the ends of a lattice edge along x, blended.
vec3 noiseEdge(uint key, vec3 offset, float blend, vec2 loop) {
  return mix(
    noiseCorner(key, offset, loop),
    noiseCorner(key + NOISE_STRIDES.x, offset - vec3(1.0, 0.0, 0.0), loop),
    blend
  );
}

// Gradient noise, centred on zero, with a standard deviation of about 0.3.
vec3 gradientNoise(vec3 p, float seed, vec2 loop) {
  p = NOISE_SKEW * p + 0.37;
  uint key = noiseKey(floor(p), seed);
  vec3 within = fract(p);
  vec3 blend = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
  vec3 back = mix(
    noiseEdge(key, within, blend.x, loop),
    noiseEdge(key + NOISE_STRIDES.y, within - vec3(0.0, 1.0, 0.0), blend.x, loop),
    blend.y
  );
  key += NOISE_STRIDES.z;
  vec3 front = mix(
    noiseEdge(key, within - vec3(0.0, 0.0, 1.0), blend.x, loop),
    noiseEdge(key + NOISE_STRIDES.y, within - vec3(0.0, 1.0, 1.0), blend.x, loop),
    blend.y
  );
  return NOISE_UNIT * mix(back, front, blend.z);
}

// A sum of octaves, as strong as one at any roughness. Detail finer than `pixel` is left out, as it would only sparkle.
vec3 fractalNoise(vec3 p, float seed, vec2 loop, int octaves, float roughness, float pixel) {
  vec3 sum = vec3(0.0);
  float power = 0.0;
  float weight = 1.0;
  for (int octave = 0; octave < octaves; octave++) {
    sum += weight * gradientNoise(p, seed + 65536.0 * float(octave), loop);
    power += weight * weight;
    p = 2.0 * p.yzx + 0.19;
    pixel *= 2.0;
    weight *= roughness * (1.0 - smoothstep(0.5, 1.0, pixel));
  }
  return sum * inversesqrt(power);
}

// Spreads centred noise between 0 and 1, easing into the ends so that no peak is cut flat.
vec3 noiseLevels(vec3 centred) {
  vec3 wide = 1.4 * centred;
  return 0.5 + 0.5 * wide * inversesqrt(sqrt(1.0 + wide * wide * wide * wide));
}

struct NoiseCell {
  // From the sample to the nearest cell's nucleus.
  vec3 toNucleus;
  // How much further away the next nucleus is: zero on a wall.
  float margin;
  // How fast the margin grows across the screen, which is slowly where a wall lies nearly flat in it.
  float slope;
  uint key;
  uint neighbourKey;
};

NoiseCell cellularNoise(vec3 p, float seed, vec2 loop) {
  p = NOISE_SKEW * p + 0.37;
  uint home = noiseKey(floor(p), seed);
  vec3 toMiddle = 0.5 - fract(p);
  NoiseCell cell = NoiseCell(vec3(1.0), 0.0, 0.0, 0u, 0u);
  vec3 toNext = vec3(1.0);
  float nearest = 100.0;
  float next = 100.0;
  for (int z = -1; z <= 1; z++) {
    for (int y = -1; y <= 1; y++) {
      for (int x = -1; x <= 1; x++) {
        uint key = home + uint(x) * NOISE_STRIDES.x + uint(y) * NOISE_STRIDES.y + uint(z) * NOISE_STRIDES.z;
        // Nuclei that strayed further would be missed by a search of 27 cells.
        vec3 to = toMiddle + vec3(x, y, z) + 0.36 * NOISE_UNIT * noiseSwing(key, loop).xyz;
        float squared = dot(to, to);
        bool wins = squared < nearest;
        cell.neighbourKey = wins ? cell.key : squared < next ? key : cell.neighbourKey;
        toNext = wins ? cell.toNucleus : squared < next ? to : toNext;
        cell.key = wins ? key : cell.key;
        cell.toNucleus = wins ? to : cell.toNucleus;
        next = min(next, max(nearest, squared));
        nearest = min(nearest, squared);
      }
    }
  }
  cell.toNucleus = cell.toNucleus * NOISE_SKEW;
  cell.margin = sqrt(next) - sqrt(nearest);
  cell.slope = length((toNext * NOISE_SKEW).xy / sqrt(next) - cell.toNucleus.xy / max(sqrt(nearest), 1e-6));
  return cell;
}

// Each cell's own constant colour, blended into its neighbour's over one `pixel`.
vec3 noiseCellColour(NoiseCell cell, float pixel) {
  float own = min(0.5 + cell.margin / max(cell.slope * pixel, 1e-6), 1.0);
  return mix(vec3(noiseBytes(~cell.neighbourKey)), vec3(noiseBytes(~cell.key)), own) / 255.0;
}
