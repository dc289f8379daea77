// An agent's own map of the stage, and the way that it plans across it. The maps of all agents are tiles of one texture.
// A cell holds the cost of the best way from there to the goal, and the seconds for which a wall is still remembered there.

const ivec2 MAP = ivec2(int(32.0 * clamp(STAGE.x, 0.25, 4.0) + 0.5), 32);
const vec2 MAP_CELL = 2.0 * STAGE / vec2(MAP);
const int MAPS_IN_A_ROW = 8;
// What it costs to enter a cell with a wall, and one beside a wall, where open ground costs 1.
const float WALL_COST = 400.0, VERGE_COST = 6.0;

ivec2 cellAt(vec2 place) {
  return clamp(ivec2(floor((place + STAGE) / MAP_CELL)), ivec2(0), MAP - 1);
}

vec2 middleOf(ivec2 cell) {
  return (vec2(cell) + 0.5) * MAP_CELL - STAGE;
}

int mapOwner(ivec2 texel) {
  return texel.y / MAP.y * MAPS_IN_A_ROW + texel.x / MAP.x;
}

vec4 onMap(sampler2D maps, int agent, ivec2 cell) {
  return texelFetch(maps, ivec2(agent % MAPS_IN_A_ROW, agent / MAPS_IN_A_ROW) * MAP + clamp(cell, ivec2(0), MAP - 1), 0);
}

ivec2 neighbour(int which) {
  int at = which + int(which > 3);
  return ivec2(at % 3 - 1, at / 3 - 1);
}

// 1 if the agent sees a wall in a cell, 0 if it sees that the cell is clear, and -1 if the cell is out of its sight.
float wallSeen(Eye eye, sampler2D world, ivec2 cell) {
  vec2 middle = middleOf(cell), line = middle - eye.place;
  float span = length(line), margin = 0.75 * length(MAP_CELL);
  // What lies within the cell itself must not hide it.
  if (span > eye.far || (span > margin && !sees(eye, world, middle - line * (margin / span)))) return -1.0;
  float most = 0.0;
  for (int tap = 0; tap < 16; tap++) {
    vec2 at = middle + MAP_CELL * (vec2(tap & 3, tap >> 2) - 1.5) / 4.0;
    most = max(most, read(world, stageUv(vec3(at, 0.0))).r);
  }
  return float(solid(most));
}

// One round of value iteration. A cell's third number is what it costs to enter.
vec4 relaxed(sampler2D maps, int agent, ivec2 cell, vec2 goal, vec2 corner) {
  vec4 own = onMap(maps, agent, cell);
  float best = 1e6;
  bool verge = false;
  for (int which = 0; which < 8; which++) {
    ivec2 way = neighbour(which);
    vec4 next = onMap(maps, agent, cell + way);
    best = min(best, next.x + length(vec2(way)) * max(next.z, 1.0));
    verge = verge || next.y > 0.0;
  }
  bool closed = own.y > 0.0 || any(greaterThan(abs(middleOf(cell)), corner));
  return vec4(cell == cellAt(goal) ? 0.0 : best, own.y, closed ? WALL_COST : verge ? VERGE_COST : 1.0, 0.0);
}

// Where the planned way has got to, some cells on from `place`.
vec2 alongPlan(sampler2D maps, int agent, vec2 place, int cells) {
  ivec2 cell = cellAt(place);
  for (int taken = 0; taken < cells && onMap(maps, agent, cell).x > 0.0; taken++) {
    ivec2 chosen = cell;
    float best = 1e9;
    for (int which = 0; which < 8; which++) {
      ivec2 way = neighbour(which);
      vec4 next = onMap(maps, agent, cell + way);
      float cost = next.x + length(vec2(way)) * next.z;
      if (cost < best) chosen = cell + way;
      best = min(best, cost);
    }
    cell = clamp(chosen, ivec2(0), MAP - 1);
  }
  return middleOf(cell);
}
