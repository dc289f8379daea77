// Inverse kinematics for a chain. Each link is a unit vector, with a length that is 1 on average.
const int MOST_LINKS = 32;

// Rotates a vector about the axis `turn`, whose length is the angle in radians.
vec3 spun(vec3 way, vec3 turn) {
  float angle = length(turn);
  vec3 axis = turn / max(angle, 1e-12);
  return mix(axis * dot(axis, way), way, cos(angle)) + sin(angle) * cross(axis, way);
}

// The nearest direction to `link` within the angle `limit` of `before`. `limit` is a cosine and a sine.
vec3 limited(vec3 link, vec3 before, vec2 limit) {
  float along = dot(link, before);
  return along >= limit.x ? link : limit.x * before + limit.y * normalize(link - along * before + 1e-6 * vec3(-before.y, before.x, 0.0));
}

// One step of damped least squares: the smallest total turn of the joints that brings the tip towards `goal`.
// Positions are in links of length 1, from the root.
void reachFor(inout vec3 links[MOST_LINKS], int count, vec3 goal, vec3 root, float lengths[MOST_LINKS], vec2 limits[MOST_LINKS]) {
  // The Jacobian times its transpose, summed over the joints from each one's arm to the tip.
  mat3 ease = mat3(0.0);
  vec3 arm = vec3(0.0);
  for (int joint = count - 1; joint >= 0; joint--) {
    arm += lengths[joint] * links[joint];
    ease += mat3(dot(arm, arm)) - outerProduct(arm, arm);
  }
  vec3 miss = goal - arm;
  // Damping grows with the miss, which keeps a chain steady at full stretch.
  float damping = 0.15 * float(count * count) * length(miss) + 1e-5 * float(count * count * count);
  vec3 pull = inverse(ease + mat3(damping)) * miss, turn = vec3(0.0), before = root;
  for (int joint = 0; joint < count; joint++) {
    turn += cross(arm, pull);
    arm -= lengths[joint] * links[joint];
    before = links[joint] = normalize(limited(spun(links[joint], turn), before, limits[joint]));
  }
}
