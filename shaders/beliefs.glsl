// What an agent can see of its goals and threats, and what it does about those that it remembers.
// A belief is a vec4: the place, and then the seconds for which it will still be held.

struct Eye {
  vec2 place;
  vec2 ahead;
  float far;
  // The width of its field of view, in radians.
  float fan;
  float stride;
  // Whether the eye sees past obstacles. A seeking agent walks over them, so none is a wall.
  bool overlooks;
};

bool sees(Eye eye, sampler2D world, vec2 thing) {
  vec2 line = thing - eye.place;
  float span = length(line);
  if (span > eye.far || abs(angleTo(eye.ahead, line)) > 0.5 * eye.fan) return false;
  for (float reached = eye.stride; reached < span && !eye.overlooks; reached += eye.stride) {
    if (solid(read(world, stageUv(vec3(eye.place + line * (reached / span), 0.0))).r)) return false;
  }
  return true;
}

struct Intent {
  // The vector to the nearest goal, and its length.
  vec2 towards;
  float gap;
  // The direction away from threats, and how urgent that is, from 0 to 1.
  vec2 away;
  float alarm;
};

const Intent AIMLESS = Intent(vec2(0.0), 1e9, vec2(0.0), 0.0);

void desire(inout Intent intent, vec2 place, vec4 goal) {
  float gap = distance(goal.xy, place);
  if (goal.z <= 0.0 || gap >= intent.gap) return;
  intent.towards = goal.xy - place;
  intent.gap = gap;
}

void dread(inout Intent intent, vec2 place, vec4 threat, float fear) {
  float gap = distance(threat.xy, place), alarm = float(threat.z > 0.0) * (1.0 - smoothstep(0.7 * fear, 1.2 * fear, gap));
  intent.away += alarm * (place - threat.xy) / max(gap * gap, 1e-6);
  intent.alarm = max(intent.alarm, alarm);
}

// The turn that the agent wants to make. Fleeing threats takes priority over reaching goals.
float intended(Intent intent, vec2 ahead, float wish) {
  if (intent.gap < AIMLESS.gap) wish = 0.2 * wish + angleTo(ahead, intent.towards);
  return mix(wish, angleTo(ahead, intent.away), intent.alarm);
}
