// MIDI files, which are known by name so that nobody takes one for sound.
import { unopenedKind, type FileKind } from '../../core/files/kind';

export const midiFiles: readonly FileKind[] = [
  unopenedKind(
    'a MIDI file',
    'It holds notes and no sound. Play it into Fieldwork from a sequencer.',
    ({ format }) => format.ext === 'mid',
  ),
];
