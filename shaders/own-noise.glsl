// The `noise` of an artist's code: smooth, from 0 to 1, with about one feature in a unit. It needs noise.glsl.

// The period along each axis. The clock wraps at twenty times this, so `noise(p + 0.1 * t)` does not jump.
const float PLAIN_NOISE_PERIOD = 355.0;
// How far to each side of a seam one repeat fades into the next.
const float PLAIN_NOISE_FADE = 0.3;

float plainNoise(vec3 p) {
  vec3 within = p - PLAIN_NOISE_PERIOD * floor(p / PLAIN_NOISE_PERIOD + 0.5);
  vec3 across = -PLAIN_NOISE_PERIOD * sign(within);
  vec3 share = smoothstep(-PLAIN_NOISE_FADE, PLAIN_NOISE_FADE, abs(within) - 0.5 * PLAIN_NOISE_PERIOD);
  // One bit for each axis that is near a seam. Away from the seams, the loop runs once.
  int seams = int(share.x > 0.0) + 2 * int(share.y > 0.0) + 4 * int(share.z > 0.0);
  int crossed = seams;
  float sum = 0.0;
  float power = 0.0;
  do {
    vec3 beyond = vec3(ivec3(crossed, crossed >> 1, crossed >> 2) & 1);
    vec3 weights = mix(1.0 - share, share, beyond);
    float weight = weights.x * weights.y * weights.z;
    sum += weight * gradientNoise(within + beyond * across, 0.0, vec2(0.0)).x;
    power += weight * weight;
    crossed = (crossed - 1) & seams;
  } while (crossed != seams);
  return noiseLevels(vec3(sum * inversesqrt(power))).x;
}
float plainNoise(vec2 p) { return plainNoise(vec3(p, 0.0)); }
float plainNoise(float x) { return plainNoise(vec3(x, 0.0, 0.0)); }
float plainNoise(float x, float y) { return plainNoise(vec3(x, y, 0.0)); }
float plainNoise(float x, float y, float z) { return plainNoise(vec3(x, y, z)); }
