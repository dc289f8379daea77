// Recording and rendering in the editor.
import type { FunctionComponent } from 'preact';
import type { EditorFeature } from '../../../editor/feature';
import { onDemand } from '../../../editor/panels/on-demand';
import { RecordingChips } from './chips';
import './record.css';
import { Recorder } from './recorder';
import type { RecordingSource } from './source';

const RecordPanel = onDemand(async () => (await import('./record-panel')).RecordPanel);

/** The app decides where `Panel` goes. */
export function recordUi(source: RecordingSource, exportPng: () => void): EditorFeature & { Panel: FunctionComponent } {
  const recorder = new Recorder(source);
  return {
    commands: Object.values(recorder.commands),
    slots: { overPicture: () => <RecordingChips recorder={recorder} monitor={source.monitor} /> },
    Panel: () => <RecordPanel recorder={recorder} monitor={source.monitor} exportPng={exportPng} />,
  };
}
