// What a feature's `ui/index.tsx` adds to the editor, and how the editor's own panels make room for that.
import { createContext, type VNode, type FunctionComponent } from 'preact';
import { useContext } from 'preact/hooks';
import type { Patch } from '../core/patch/schema';
import type { Zip } from '../core/patch/zip';
import type { DropTarget } from './canvas/board';
import type { ControlProps } from './inspector/control-props';
import type { Command } from './keys';

/**
 * Places in the top bar, over and under the picture, and above the parameters of the controls view. Features fill each in
 * the order in which the app lists them.
 */
export type SlotName = 'beforeTitle' | 'afterTitle' | 'toolbar' | 'sharing' | 'overPicture' | 'transport' | 'controls';

export interface SlotProps {
  /** It is in the controls view, and not beside the graph. */
  inControls: boolean;
}

export interface Tab {
  name: string;
  Panel: FunctionComponent;
  /** It works on the selection, so choosing a node does not leave it for the inspector. */
  usesSelection?: boolean;
}

/** Shown above the inputs of some types of node. */
export interface NodePart {
  types: readonly string[];
  Part: FunctionComponent<{ id: string }>;
  /** It is shown in the controls view too. */
  inControls?: boolean;
  /** It says all that the node's own information would, so the inspector shows only its warnings and errors. */
  replacesInfo?: boolean;
}

/** Files that become a node: the one whose first input takes this `media`. */
export interface FileKind {
  media: string;
  /** For the file chooser. */
  accept: string;
  /** Whether a file is of this kind, by its name or its type. */
  matches?(file: File): boolean;
  /** For a file that is no patch, and that nothing matches. It takes the file, unless it throws a `Refusal`. */
  check?(file: File): Promise<void>;
}

/** Files whose MIME type begins with that word. */
export function kindByType(media: string): FileKind {
  return { media, accept: `${media}/*`, matches: ({ type }) => type.split('/')[0] === media };
}

export interface EditorFeature {
  commands?: readonly Command[];
  tabs?: readonly Tab[];
  slots?: Partial<Record<SlotName, FunctionComponent<SlotProps>>>;
  nodeParts?: readonly NodePart[];
  /** Its own control for a parameter, in place of the usual one. */
  control?(props: ControlProps): VNode | undefined;
  fileKinds?: readonly FileKind[];
  /** Takes those of the dropped files that it reads together. Returns the others, and how many nodes it has placed. */
  takeFiles?(files: readonly File[], landing: DropTarget): Promise<{ rest: readonly File[]; placed: number }>;
  /** Each returns whether it has taken what it was offered. */
  takeZip?(zip: Zip): Promise<boolean>;
  takeText?(pasted: string, landing: DropTarget): boolean;
  /** Adds its own sections of a node's example to the patch. `renamed` gives the new address for one of the example's. */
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
