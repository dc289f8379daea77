// MIDI on the command line.
import type { HostFeature } from '../../../core/host/feature';

export const midiHost: HostFeature = {
  extend: ({ play }) =>
    play.option('--midi [name]', 'use MIDI; a controller whose name contains this stands in for any that is missing'),
};
