// Standard MIDI Files, byte by byte.

const variable = (ticks, last = true) => [
  ...(ticks > 127 ? variable(ticks >> 7, false) : []),
  (ticks & 127) | (last ? 0 : 128),
];

export const chunk = (name, bytes) => [
  ...Buffer.from(name),
  ...[24, 16, 8, 0].map((shift) => (bytes.length >> shift) & 255),
  ...bytes,
];
export const tempo = (bpm) => [0xff, 0x51, 3, ...[16, 8, 0].map((shift) => (Math.round(60e6 / bpm) >> shift) & 255)];
export const trackName = (name) => [0xff, 3, name.length, ...Buffer.from(name)];

/** Each track is a list of `[beat, ...bytes]`, in order. */
export function midiFile(...tracks) {
  const body = (events) =>
    events.flatMap(([beat, ...bytes], index) => [
      ...variable(Math.round(480 * (beat - (events[index - 1]?.[0] ?? 0)))),
      ...bytes,
    ]);
  return Buffer.from([
    ...chunk('MThd', [0, 1, 0, tracks.length, 480 >> 8, 480 & 255]),
    ...tracks.flatMap((events) => chunk('MTrk', [...body(events), 0, 0xff, 0x2f, 0])),
  ]);
}
