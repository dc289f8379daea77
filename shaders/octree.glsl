// A Barnes-Hut tree over a cube of 64 cells a side. Cells are in Morton order, so a node's descendants lie side by side.
// A node holds the sum of its points' positions, and their number.

// The number of nodes above the cells.
const int FIRST_CELL = 37449;
// A node counts as one mass from this many of its own widths away.
const float OPENING_DISTANCE = 1.3;

// Every buffer of the tree is 512 texels wide.
ivec2 treeTexel(int index) {
  return ivec2(index & 511, index >> 9);
}

// What lies outside the cube belongs to the nearest cell.
ivec3 treeCellAt(vec3 place, float width) {
  return ivec3(clamp(64.0 * place / width + 32.0, 0.0, 63.0));
}

vec3 treeCellMiddle(ivec3 cell, float width) {
  return (vec3(cell) - 31.5) * width / 64.0;
}

ivec3 treeCellOf(int morton) {
  ivec3 bits = ivec3(morton) >> ivec3(0, 1, 2) & 0x9249;
  bits = (bits | bits >> 2) & 0x30c3;
  bits = (bits | bits >> 4) & 0x300f;
  return (bits | bits >> 8) & 63;
}

int mortonOf(ivec3 bits) {
  bits = (bits | bits << 8) & 0x300f;
  bits = (bits | bits << 4) & 0x30c3;
  bits = (bits | bits << 2) & 0x9249;
  return bits.x | bits.y << 1 | bits.z << 2;
}

vec4 sumOf(sampler2D nodes, int first, int count) {
  vec4 sum = vec4(0.0);
  for (int node = first; node < first + count; node++) sum += texelFetch(nodes, treeTexel(node), 0);
  return sum;
}

// The levels above the cells lie one after another, the root first, so the children of node n begin at 8n + 1.
// `fine` has the sums of level 5, and `coarse` those of level 3.
vec4 treeNode(int node, sampler2D fine, sampler2D coarse) {
  if (node >= FIRST_CELL) return vec4(0.0);
  int depth = 0;
  for (; node >= 1 << 3 * depth; depth++) node -= 1 << 3 * depth;
  int count = 1 << 3 * ((depth > 3 ? 5 : 3) - depth);
  if (depth > 3) return sumOf(fine, node * count, count);
  return sumOf(coarse, node * count, count);
}

// The pull of a mass that lies `way` off, to first order at `aside` from there.
vec3 softenedPull(vec3 way, float mass, vec3 aside, float softening) {
  float nearness = 1.0 / (dot(way, way) + softening * softening);
  return (way * (1.0 + 3.0 * nearness * dot(way, aside)) - aside) * (mass * nearness * sqrt(nearness));
}

// The pull of all the points, at a strength of 1 each, in a cube of this `width`.
vec3 pullAt(vec3 place, sampler2D tree, sampler2D cells, float width, float softening) {
  // The pull is taken at the centre of mass of the place's cell, and extended from there in a straight line. Two cells
  // then pull each other equally. Otherwise a dense clump would push itself along.
  vec4 own = texelFetch(cells, treeTexel(mortonOf(treeCellAt(place, width))), 0);
  vec3 aside = place - own.xyz / max(own.w, 1.0), pull = vec3(0.0);
  if (own.w == 0.0 || length(aside) > width / 32.0) aside = vec3(0.0);
  place -= aside;
  // The square of the distance within which a node of the present level is opened.
  float opensWithin = 0.25 * OPENING_DISTANCE * OPENING_DISTANCE * width * width;
  // A walk without a stack: down to a node's first child, or else on to the next node that is not beneath it.
  int node = 1;
  while (node > 0) {
    vec4 mass = texelFetch(tree, treeTexel(node), 0);
    vec3 way = mass.xyz / max(mass.w, 1.0) - place;
    bool opens = mass.w > 0.0 && dot(way, way) < opensWithin;
    if (opens && 8 * node + 1 < FIRST_CELL) {
      node = 8 * node + 1;
      opensWithin *= 0.25;
    } else {
      if (!opens) pull += softenedPull(way, mass.w, aside, softening);
      for (int child = 1; opens && child <= 8; child++) {
        mass = texelFetch(cells, treeTexel(8 * node + child - FIRST_CELL), 0);
        pull += softenedPull(mass.xyz / max(mass.w, 1.0) - place, mass.w, aside, softening);
      }
      for (; node > 0 && (node & 7) == 0; opensWithin *= 4.0) node = (node - 1) >> 3;
      node += int(node > 0);
    }
  }
  return pull;
}
