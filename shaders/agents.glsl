// How an agent judges what it sees. Angles are in radians, anticlockwise from straight ahead.

// What a sight line ends on. It is stored in the line's `emitter` field.
const int MET_NOTHING = 0, MET_BOUND = 1, MET_AGENT = 2, MET_EDGE = 3;
// The lowest speed. An agent's velocity is the only record of its heading, so it never quite stops.
const float CRAWL = 1e-4;
// The fastest that an obstacle can push an agent along, in field units a second.
const float SHOVE = 3.0;

// Low enough that the blend of two pixels which touch at a corner still counts, so a slanting wall has no gaps.
bool solid(float seen) {
  return seen > 0.24;
}

struct Habit {
  // The side to which the agent turns when both look alike: 1 is left, and -1 right.
  float hand;
  // The angle by which the agent aims away from its destination.
  float detour;
  // The shares of its field of view and its view distance that the agent uses.
  float breadth;
  float depth;
};

// The whole part of `changes` counts changes of habit. The fraction is how much of the last change's detour is left.
Habit habitOf(int agent, float changes) {
  vec4 luck = chances(agent, floor(changes) + 7.0);
  float hand = luck.x < 0.5 ? -1.0 : 1.0;
  if (changes < 1.0) return Habit(hand, 0.0, 1.0, 1.0);
  return Habit(hand, hand * mix(2.2, 3.4, luck.y) * fract(changes), mix(0.8, 1.0, luck.z), mix(0.6, 1.0, luck.w));
}

vec2 headingOf(Point agent) {
  return normalize(agent.velocity.xy + vec2(1e-12, 0.0));
}

vec2 turned(vec2 direction, float angle) {
  return cos(angle) * direction + sin(angle) * vec2(-direction.y, direction.x);
}

float angleTo(vec2 ahead, vec2 other) {
  return other == vec2(0.0) ? 0.0 : atan(ahead.x * other.y - ahead.y * other.x, dot(ahead, other));
}

// A smooth random turn from -1 to 1, at a pace of the agent's own. It repeats every 64 seconds.
float meander(int agent, float age) {
  vec4 nature = chances(agent, 1.0);
  vec2 sway = sin(TAU * (age * floor(6.0 + nature.xy * vec2(8.0, 24.0)) / 64.0 + nature.zw));
  return 0.5 * (sway.x + sway.y);
}

// A turn towards the middle. Without it, a roaming agent would follow its bounds and leave the middle empty.
float homing(vec2 place, vec2 ahead, vec2 corner) {
  return 0.3 * smoothstep(0.6, 1.2, length(place / corner)) * angleTo(ahead, -place);
}

// A summary of an agent's sight lines.
struct Survey {
  // The score and the angle of the best line.
  float best;
  float turn;
  // The sum of pushes to the left, from what is close on either side.
  float shy;
  // The length of the most open line, from 0 to 1.
  float widest;
  // The distance that is free straight ahead.
  float room;
  // The distance to the nearest edge, and a sum of the vectors to edges in which the nearest count most.
  float nearest;
  vec2 edges;
};

const Survey BLIND = Survey(-1e9, 0.0, 0.0, 0.0, 1e3, 1e3, vec2(0.0));

// Adds a sight line to the survey. `far` is the length that counts as wide open, and `drawn` whether edges attract.
void consider(inout Survey survey, Point sight, vec2 ahead, float wish, float far, bool drawn) {
  vec2 line = sight.velocity.xy;
  float aside = angleTo(ahead, line), span = length(line), open = min(span / far, 1.0);
  bool edge = sight.emitter == MET_EDGE, wanted = edge && drawn;
  float score = (wanted ? 3.0 - 2.0 * sqrt(open) : sqrt(open)) - 0.2 * abs(aside - wish);
  if (score > survey.best) {
    survey.best = score;
    survey.turn = aside;
  }
  if (edge) {
    survey.nearest = min(survey.nearest, span);
    survey.edges += line * pow(span, -5.0);
  }
  if (wanted) open = 1.0;
  // Another agent fills few lines and may be closing fast, so each counts for more.
  float weight = sight.emitter == MET_AGENT ? 10.0 * sign(aside) / (1.0 + aside * aside) : sin(aside);
  survey.shy -= weight * (1.0 - open) * (1.0 - open);
  survey.widest = max(survey.widest, open);
  if (open < 1.0 && sight.emitter != MET_NOTHING && abs(aside) < 0.5) survey.room = min(survey.room, span);
}

// An agent's next rate of turn, in radians a second. Smoothing keeps the sight lines' randomness out of its path.
float steered(float spin, Survey survey, float samples, float hand, float agility) {
  float turn = survey.turn + 1.5 * survey.shy / samples;
  // The longest line in a dead end leads further in, so there the agent keeps turning the way that it has begun.
  turn = mix(sign(spin + 0.05 * hand), turn, smoothstep(0.3, 0.6, survey.widest));
  return mix(spin, clamp(3.0 * turn * (1.0 + abs(turn)), -agility, agility), 0.15);
}

// An agent's next speed. It slows down where it has no room to turn.
float paced(float speed, Survey survey, float wanted, float agility) {
  return max(mix(speed, min(wanted, max(0.4 * agility * survey.room, 0.2 * wanted)), 0.15), CRAWL);
}
