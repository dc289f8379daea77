// One member of a population. Positions are in field units, and velocities in field units a second.
struct Point {
  vec3 position;
  vec3 velocity;
  vec4 colour;
  // Multiplies the size at which it is drawn.
  float size;
  // Seconds since its birth.
  float age;
  // The share of its life that is left. At 0 the point is dead or unborn.
  float life;
  // The index of the point from which it came.
  int emitter;
};

const float STEP = 1.0 / 60.0;

Point pointAt(vec3 position) {
  return Point(position, vec3(0.0), vec4(1.0), 1.0, 0.0, 1.0, 0);
}

Point nobody() {
  return Point(vec3(0.0), vec3(0.0), vec4(0.0), 0.0, 0.0, 0.0, 0);
}

// Points are kept as bits in three integer textures, which every device can draw into without losing any.
Point unpackPoint(uvec4 place, uvec4 motion, uvec4 look) {
  vec4 a = uintBitsToFloat(place), b = uintBitsToFloat(motion);
  vec4 colour = vec4(unpackHalf2x16(look.x), unpackHalf2x16(look.y));
  return Point(a.xyz, b.xyz, colour, uintBitsToFloat(look.z), b.w, a.w, int(look.w));
}

void packPoint(Point point, out uvec4 place, out uvec4 motion, out uvec4 look) {
  vec4 a = vec4(point.position, point.life), b = vec4(point.velocity, point.age), colour = finite(point.colour);
  // A point that holds a NaN or an infinity is stored as dead, and so starts again.
  bool whole = all(lessThan(max(floatBitsToUint(a) & 0x7f800000u, floatBitsToUint(b) & 0x7f800000u), uvec4(0x7f800000u)));
  place = floatBitsToUint(a) * uint(whole);
  motion = floatBitsToUint(b) * uint(whole);
  look = uvec4(packHalf2x16(colour.rg), packHalf2x16(colour.ba), floatBitsToUint(point.size), uint(point.emitter));
}

// A row of the textures holds 2^shift points.
Point readPoint(usampler2D place, usampler2D motion, usampler2D look, int shift, int index) {
  ivec2 at = ivec2(index & ((1 << shift) - 1), index >> shift);
  return unpackPoint(texelFetch(place, at, 0), texelFetch(motion, at, 0), texelFetch(look, at, 0));
}
