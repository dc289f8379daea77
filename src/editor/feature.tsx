// What a feature's `ui/index.tsx` adds to the editor, and how the editor's own panels make room for that.
import { createContext, type VNode, type FunctionComponent } from 'preact';
import { useContext } from 'preact/hooks';
import type { FileSample } from '../core/files/kind';
import type { Patch } from '../core/patch/schema';
import type { Zip } from '../core/patch/zip';
import type { ControlProps } from './inspector/control-props';
import type { Command } from './keys';
import type { MenuItem } from './overlays';

/**
 * Places in the top bar, over and under the picture, across the foot of the editor, and above the parameters of the controls view. Features fill each
 * in the order in which the app lists them.
 */
type SlotName =
  | 'beforeTitle'
  | 'afterTitle'
  | 'toolbar'
  | 'sharing'
  | 'overPicture'
  | 'transport'
  | 'foot'
  | 'controls';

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

export interface EditorFeature {
  commands?: readonly Command[];
  tabs?: readonly Tab[];
  slots?: Partial<Record<SlotName, FunctionComponent<SlotProps>>>;
  nodeParts?: readonly NodePart[];
  /** Returns a control to use for a parameter in place of the usual one, if the feature has one. */
  control?(props: ControlProps): VNode | undefined;

  /** Returns items for the menu behind the mark beside a parameter. */
  inputMenu?(address: string): MenuItem[];

  /** Returns whether the feature has handled a file that is no patch, and that is to become no node. */
  takeFile?(file: FileSample): Promise<boolean>;

  /** Returns whether the feature has handled the zip. */
  takeZip?(zip: Zip): Promise<boolean>;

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
