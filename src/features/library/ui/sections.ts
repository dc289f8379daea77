// The sections in which the gallery lists the examples, by the names of their files.

export const SECTIONS = {
  Lessons: ['lesson-1', 'lesson-2', 'lesson-3', 'lesson-4', 'lesson-5', 'lesson-6'],
  'Light and form': ['reliquary', 'nebula', 'neon', 'breath', 'aurora', 'tide', 'chain'],
  'With a camera': ['crossings', 'duet', 'pinch', 'coral', 'choreography', 'mirror', 'residence', 'tentacles'],
  Particles: ['dust', 'silk', 'constellation', 'galaxy', 'fire', 'fireworks', 'fountain', 'waterfall', 'forest'],
  'Living systems': ['physarum', 'flock', 'rivers', 'worms', 'spiral', 'balls', 'repulsion', 'vortices', 'handshake'],
  'Worlds and physics': ['garden', 'carousel', 'tumbling-blocks', 'kohonen'],
  LEDs: ['wled', 'tree', 'holohedron', 'sweep', 'cosmoscope', 'flock-in-sculpture', 'life', 'tetra-plane'],
  'Sound and MIDI': ['set', 'eclipse', 'tunnel', 'chords', 'sound', 'midi'],
};
