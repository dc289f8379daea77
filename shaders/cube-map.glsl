// A cube map is held as a stack of six faces, in OpenGL's order and orientation: +x, -x, +y, -y, +z, -z.

// The direction through a place on a face, which runs from 0 to 1.
vec3 cubeDirection(int face, vec2 uv) {
  vec2 place = 2.0 * uv - 1.0;
  float side = face % 2 == 0 ? 1.0 : -1.0;
  if (face < 2) return normalize(vec3(side, -place.y, -side * place.x));
  return normalize(face < 4 ? vec3(place.x, side, side * place.y) : vec3(side * place.x, -place.y, side));
}

// The place on a face that a direction passes through, and that face.
vec3 cubePlace(vec3 direction) {
  vec3 reach = abs(direction);
  int axis = reach.x >= max(reach.y, reach.z) ? 0 : reach.y >= reach.z ? 1 : 2;
  float side = direction[axis] < 0.0 ? -1.0 : 1.0;
  vec3 on = direction / reach[axis];
  vec2 place = axis == 0 ? vec2(-side * on.z, -on.y) : axis == 1 ? vec2(on.x, side * on.z) : vec2(side * on.x, -on.y);
  return vec3(0.5 + 0.5 * place, float(2 * axis) + 0.5 - 0.5 * side);
}

// Where a direction lies on a panorama that covers the stage, with -z in its middle.
vec3 panoramaPlace(vec3 direction) {
  return vec3(vec2(atan(direction.x, -direction.z) / PI, 2.0 * asin(direction.y) / PI) * STAGE, 0.0);
}
