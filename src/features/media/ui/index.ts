// Pictures and videos that are dropped on the editor.
import { kindByType, type EditorFeature } from '../../../editor/feature';

export const mediaUi: EditorFeature = { fileKinds: [kindByType('image'), kindByType('video')] };
