// What a feature's `ui/index.tsx` adds to the editor, and how the editor's own panels make room for that.
import { createContext, type VNode, type FunctionComponent } from 'preact';
import { useContext } from 'preact/hooks';
import type { Patch } from '../core/patch/schema';
import type { Zip } from '../core/patch/zip';
import type { DropTarget } from './canvas/board';
import type { ControlProps } from './inspector/control-props';
import type { Command } from './keys';

/**
 * Places in the top bar, over and under the picture, and above the parameters of the controls view. Features fill each
 * in the order in which the app lists them.
 */
type SlotName = 'beforeTitle' | 'afterTitle' | 'toolbar' | 'sharing' | 'overPicture' | 'transport' | 'controls';

export interface SlotProps {
  /** Whether the slot is in the controls view, rather than beside the graph. */
  inControls: boolean;
}

export interface Tab {
  name: string;
  Panel: FunctionComponent;
  /** The tab works on the selection, so selecting a node does not switch to the inspector. */
  usesSelection?: boolean;
}

/** Shown above the inputs of some types of node. */
interface NodePart {
  types: readonly string[];
  Part: FunctionComponent<{ id: string }>;
  /** Show the part in the controls view too. */
  inControls?: boolean;
  /** The part covers the node's info notices, so the inspector shows only the node's warnings and errors. */
  replacesInfo?: boolean;
}

/** A kind of file that becomes a node when dropped: the node whose first input takes this `media`. */
export interface FileKind {
  media: string;
  /** The `accept` attribute for the file chooser. */
  accept: string;
  /** Whether a file is of this kind, by its name or its type. */
  matches?(file: File): boolean;
  /**
   * Called for a file that is not a patch and matches no kind. The file is of this kind unless a `Refusal` is thrown.
   */
  check?(file: File): Promise<void>;
}

/** The kind for files whose MIME type begins with `media`, such as `image`. */
export function kindByType(media: string): FileKind {
  return { media, accept: `${media}/*`, matches: ({ type }) => type.split('/')[0] === media };
}

export interface EditorFeature {
  commands?: readonly Command[];
  tabs?: readonly Tab[];
  slots?: Partial<Record<SlotName, FunctionComponent<SlotProps>>>;
  nodeParts?: readonly NodePart[];
  /** Returns a control to use for a parameter in place of the usual one, if the feature has one. */
  control?(props: ControlProps): VNode | undefined;
  fileKinds?: readonly FileKind[];
  /** Handles any dropped files that the feature reads together. Returns the rest, and how many nodes it has placed. */
  takeFiles?(files: readonly File[], dropTarget: DropTarget): Promise<{ rest: readonly File[]; placed: number }>;
  /** Returns whether the feature has handled the zip. */
  takeZip?(zip: Zip): Promise<boolean>;
  /** Returns whether the feature has handled the pasted text. */
  takeText?(pasted: string, dropTarget: DropTarget): boolean;
  /**
   * Adds the feature's sections of a help example to the patch. `renamed` maps the example's addresses to the new ones.
   */
  pasteExample?(draft: Patch, example: Patch, renamed: (address: string) => string): void;
}

export const EditorFeatures = createContext<readonly EditorFeature[]>([]);

export function Slot({ name, inControls = false }: { name: SlotName } & Partial<SlotProps>): VNode {
  const parts = useContext(EditorFeatures).flatMap(({ slots }) => slots?.[name] ?? []);
  return (
    <>
      {parts.map((Part) => (
        <Part inControls={inControls} />
      ))}
    </>
  );
}

export function useNodeParts(): (type: string | undefined) => NodePart[] {
  const parts = useContext(EditorFeatures).flatMap(({ nodeParts = [] }) => nodeParts);
  return (type = '') => parts.filter(({ types }) => types.includes(type));
}
