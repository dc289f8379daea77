// MIDI files, which become tracks of the timeline.
import { stemOf, type FileKind } from '../../core/files/kind';
import { clamp } from '../../core/node/values';
import { Refusal } from '../../core/patch/refusal';
import { replaceTrack } from '../timeline';
import { TEMPO_TRACK, checkSize } from '../timeline/sections';
import { readMidiFile } from './file/read';
import { partsOf } from './file/tracks';

export const midiFiles: readonly FileKind[] = [
  {
    media: 'midi',
    noun: 'a MIDI file',
    claim: ({ format, start }) => (format.ext === 'mid' || /^RIFF.{1,4}RMID/s.test(start) ? 'yes' : undefined),
    async read(file) {
      const song = await readMidiFile(file);
      const { parts, tempo, notes } = partsOf(song);
      const [first, ...others] = parts;
      if (!first) throw new Refusal(`${file.path} holds no notes, and no controller that moves.`);
      return {
        node: parts.length === 1 ? { ...first.node, label: stemOf(file.path) } : first.node,
        notes,
        companions: {
          nodes: others.map(({ node }) => node),
          complete(patch, ids) {
            for (const [index, { tracks }] of parts.entries())
              for (const [param, keys] of Object.entries(tracks)) replaceTrack(patch, `${ids[index]}.${param}`, keys);
            const timeline = replaceTrack(patch, TEMPO_TRACK, tempo);
            timeline.beatsPerBar = clamp(song.barLengths[0] || 4, 1, 32);
            checkSize(timeline);
          },
        },
      };
    },
  },
];
