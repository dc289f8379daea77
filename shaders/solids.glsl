// The signed distance to a scene's solids, from the two tables that src/features/scene/distances.ts fills.
// A solid is a row of five texels: its bounding ball, the three rows of the matrix into its own frame, and its half
// sizes with its kind. Kinds 0 to 2 are a box, an ellipsoid and a cylinder. From 3 on they name a grid: an odd kind
// one of 32 by 32 by 32 distances, and an even kind one of 128 by 128 heights.

float toBox(vec3 q, vec3 halves) {
  vec3 beyond = abs(q) - halves;
  return length(max(beyond, 0.0)) + min(max(beyond.x, max(beyond.y, beyond.z)), 0.0);
}

// Exact for a ball, and near the surface of any other ellipsoid.
float toEllipsoid(vec3 q, vec3 halves) {
  float scaled = length(q / halves);
  return (scaled - 1.0) * (scaled + 1e-9) / (length(q / (halves * halves)) + 1e-9 / halves.x);
}

float toCylinder(vec3 q, vec3 halves) {
  vec2 beyond = vec2(length(q.xz), abs(q.y)) - halves.xy;
  return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0);
}

// Each texel holds a square of four values, so two reads are enough to interpolate in three dimensions.
float inSquare(sampler2D grids, int grid, int index, vec2 share) {
  vec4 square = texelFetch(grids, ivec2(index & 255, grid * 128 + (index >> 8)), 0);
  vec2 rows = mix(square.xz, square.yw, share.x);
  return mix(rows.x, rows.y, share.y);
}

float toMesh(sampler2D grids, int grid, vec3 q, vec3 halves) {
  vec3 within = clamp(q, -halves, halves), at = min(15.5 * (within / halves + 1.0), 30.9999);
  int index = int(dot(floor(at), vec3(1.0, 32.0, 1024.0)));
  float near = mix(inSquare(grids, grid, index, fract(at.xy)), inSquare(grids, grid, index + 1024, fract(at.xy)), fract(at.z));
  return near + distance(q, within);
}

float toGround(sampler2D grids, int grid, vec3 q, vec3 halves) {
  vec2 at = clamp(63.5 * (q.xz / halves.xz * vec2(1.0, -1.0) + 1.0), 0.0, 126.9999);
  float height = halves.y * inSquare(grids, grid, int(at.x) + 128 * int(at.y), fract(at));
  vec2 beyond = abs(q.xz) - halves.xz;
  return max(q.y - height, max(beyond.x, beyond.y));
}

float toSolids(vec3 place, sampler2D solids, sampler2D grids, int count) {
  float nearest = 1e3;
  for (int solid = 0; solid < count; solid++) {
    vec4 ball = texelFetch(solids, ivec2(0, solid), 0);
    if (distance(place, ball.xyz) - ball.w < nearest) {
      mat3x4 frame = mat3x4(texelFetch(solids, ivec2(1, solid), 0), texelFetch(solids, ivec2(2, solid), 0), texelFetch(solids, ivec2(3, solid), 0));
      vec4 shape = texelFetch(solids, ivec2(4, solid), 0);
      vec3 q = vec4(place, 1.0) * frame;
      int kind = int(shape.w), grid = (kind - 3) >> 1;
      float gap = kind == 0 ? toBox(q, shape.xyz)
        : kind == 1 ? toEllipsoid(q, shape.xyz)
        : kind == 2 ? toCylinder(q, shape.xyz)
        : (kind & 1) == 1 ? toMesh(grids, grid, q, shape.xyz) : toGround(grids, grid, q, shape.xyz);
      nearest = min(nearest, gap);
    }
  }
  return nearest;
}
