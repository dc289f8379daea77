// The kinds of file that the editor and the command line know. Those that take other files along come first.
import type { FileKind } from '../core/files/kind';
import { codeFiles } from '../features/code/files';
import { ledsFiles } from '../features/leds/files';
import { mediaFiles } from '../features/media/files';
import { midiFiles } from '../features/midi/files';
import { sceneFiles } from '../features/scene/files';
import { soundFiles } from '../features/sound/files';
import { venueFiles } from '../features/venue/files';

export const fileKinds: readonly FileKind[] = [
  ...venueFiles,
  ...codeFiles,
  ...sceneFiles,
  ...ledsFiles,
  ...mediaFiles,
  ...soundFiles,
  ...midiFiles,
];
