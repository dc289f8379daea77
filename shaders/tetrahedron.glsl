// A tetrahedron on alternate corners of the cube from -size to size. A face is known by the corner opposite it.
const vec3 TETRA_CORNERS[4] = vec3[](vec3(1, 1, 1), vec3(-1, -1, 1), vec3(1, -1, -1), vec3(-1, 1, -1));
// At size 1: from the centre to a face, from the middle of a face to an edge, and half of an edge.
const float TETRA_DEPTH = 0.57735027;
const float TETRA_INRADIUS = 0.81649658;
const float TETRA_HALF_EDGE = 1.41421356;

// The direction of a corner, numbered from 1, as a corner of the cube from -1 to 1. A negative size gives the dual.
vec3 tetraCorner(int corner, float size) {
  return size < 0.0 ? -TETRA_CORNERS[corner - 1] : TETRA_CORNERS[corner - 1];
}

// Of the faces opposite two corners, the one that is nearer to a position.
vec3 nearerFace(vec3 p, vec3 one, vec3 other) {
  return dot(p, one) <= dot(p, other) ? one : other;
}

// A position in the axes (right, up, back) of an upright viewer who looks at the centre from the unit vector `outward`.
vec3 seenFrom(vec3 p, vec3 outward) {
  vec3 right = abs(outward.y) > 0.999 ? vec3(1.0, 0.0, 0.0) : normalize(vec3(outward.z, 0.0, -outward.x));
  return p * mat3(right, cross(outward, right), outward);
}

// A position as right, up and out from the middle of a face. The face points up if `opposite.y` is 1, and down if -1.
vec3 overFace(vec3 p, vec3 opposite, float size) {
  return seenFrom(p, -TETRA_DEPTH * opposite) - vec3(0.0, 0.0, TETRA_DEPTH * abs(size));
}

// The distance to the nearest point of a face's triangle.
float gapToFace(vec3 p, vec3 opposite, float size) {
  vec3 over = overFace(p, opposite, size);
  // Each is a position along an edge and outwards across it. The two sloping edges mirror each other.
  vec2 base = vec2(abs(over.x), -opposite.y * over.y);
  vec2 slope = vec2(abs(dot(base, vec2(0.5, 0.8660254))), dot(base, vec2(0.8660254, -0.5)));
  vec2 beyond = (slope.y > base.y ? slope : base) - vec2(TETRA_HALF_EDGE, TETRA_INRADIUS) * abs(size);
  return length(vec3(max(beyond, 0.0), over.z));
}
