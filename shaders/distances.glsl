// Signed distances to solids that stand upright round the origin, negative inside. A field holds one as 0.5 less it.
vec4 solidAt(float gap) {
  return vec4(vec3(0.5 - gap), 1.0);
}

float gapOf(vec4 solid) {
  return 0.5 - solid.r * solid.a;
}

// `beyond` is how far outside each of some perpendicular walls a place is.
float pastWalls(vec3 beyond) {
  return length(max(beyond, 0.0)) + min(largest(beyond), 0.0);
}

float pastWalls(float one, float other) {
  return pastWalls(vec3(one, other, -1e9));
}

float toSegment(vec2 at, vec2 from, vec2 to) {
  vec2 along = to - from;
  return length(at - from - along * clamp(dot(at - from, along) / max(dot(along, along), 1e-12), 0.0, 1.0));
}

// `at` is the distance from the axis, and the height.
float toCone(vec2 at, float radius, float top) {
  vec2 rim = vec2(radius, -top), tip = vec2(0.0, top);
  float gap = min(toSegment(at, rim, tip), toSegment(at, vec2(0.0, -top), rim));
  return at.y > -top && 2.0 * top * at.x < radius * (top - at.y) ? -gap : gap;
}

float toOctahedron(vec3 at, float radius) {
  at = abs(at);
  // The nearest place on the face whose corners lie on the axes is reached by taking the same from each part.
  float sum = at.x + at.y + at.z, least = -largest(-at);
  float taken = largest(vec3(largest(at) - radius, (sum - least - radius) / 2.0, (sum - radius) / 3.0));
  return sum < radius ? (sum - radius) * 0.57735027 : distance(at, max(at - taken, 0.0));
}

// How far a blend takes the nearer of two distances below both. `blend` is its width, and a quarter of the inverse.
float blendDepth(float one, float other, vec2 blend) {
  float overlap = max(blend.x - abs(one - other), 0.0);
  return overlap * overlap * blend.y;
}
