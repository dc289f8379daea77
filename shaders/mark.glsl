// `size` is its width in field units. Only a streak, a dart or a rectangle has a tail, which lies this far from its head.
struct Mark {
  vec2 head;
  vec2 tail;
  float size;
  vec4 colour;
};
