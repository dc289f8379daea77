// The grid through which a boid finds its neighbours, and how it shares out its effort.

// Hashes a cell of unbounded space into a table of `entries`, a power of two. Adjacent cells never collide.
int entryOf(ivec3 cell, int entries) {
  uvec3 strides = uvec3(1u, uint(0.7548777 * float(entries)), uint(0.5698403 * float(entries)));
  uvec3 parts = uvec3(cell) * strides;
  return int((parts.x + parts.y + parts.z) & uint(entries - 1));
}

ivec3 cellOf(vec3 place, float side) {
  return ivec3(floor(clamp(place / side, -1e6, 1e6)));
}

// Packs a grid slot into four bytes, which any device stores exactly: 20 bits for the boid's rank in drawing order, and
// 4 an axis for its position in the cell. That rules out most non-neighbours without a read that would miss the cache.
vec4 seatOf(int queued, vec3 within) {
  uvec3 steps = uvec3(min(16.0 * within, 15.0));
  uint bits = uint(queued + 1) | steps.x << 20 | steps.y << 24 | steps.z << 28;
  return vec4(uvec4(bits) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
}

// The rank that a slot holds, or -1 if it is empty.
int queuedAt(vec4 seat) {
  return (int(dot(round(seat.rgb * 255.0), vec3(1.0, 256.0, 65536.0))) & 0xfffff) - 1;
}

// The position that a slot holds, as shares of the cell's side, accurate to within `SEAT_ERROR`.
vec3 withinCell(vec4 seat) {
  ivec2 bytes = ivec2(round(seat.ba * 255.0));
  return (vec3(bytes.x >> 4, bytes.y & 15, bytes.y >> 4) + 0.5) / 16.0;
}

const float SEAT_ERROR = 0.06;

vec3 unit(vec3 way) {
  return way * inversesqrt(dot(way, way) + 1e-20);
}

// Grants a need as much of what it asks as is left in `effort.w`. Needs that pull opposite ways then cannot cancel
// while the most pressing one goes unmet, as they would in an average.
void grant(inout vec4 effort, vec3 need) {
  float granted = min(length(need), effort.w);
  effort += vec4(unit(need) * granted, -granted);
}
