// Sound files that are dropped on the editor.
import { kindByType, type EditorFeature } from '../../../editor/feature';

export const soundUi: EditorFeature = { fileKinds: [kindByType('audio')] };
