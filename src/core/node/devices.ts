// The outside world as a node sees it. A node file never touches the DOM.

/** Something for the user to read on a node, and perhaps to act on. */
export interface Notice {
  severity: 'info' | 'warning' | 'error';
  message: string;
  /** Where the problem lies in the node's own code. */
  at?: { input: string; line: number | undefined };
  /** Shown on the node as a button. It runs inside the user's click, as permission prompts require. */
  action?: { label: string; run(): void };
  /** A short label. If present, it is shown over the picture, followed by the action's button. */
  chip?: string;
  /** A choice that belongs to this machine, not to the patch. */
  menu?: { label: string; options: readonly { id: string; label: string }[]; chosen: string; choose(id: string): void };
}

/** Four floats a pixel, from the bottom row up. */
export interface Floats {
  floats: Float32Array;
  width: number;
  height: number;
}

/** A picture that a feature puts on the GPU in a way of its own, such as a frame of compressed blocks. */
export interface SelfUploading {
  /** Pictures with the same function here share a texture. */
  createTexture(): { handle: unknown; upload(picture: Picture): void; dispose(): void };
}

export interface Picture {
  source: TexImageSource | Floats | SelfUploading;
  /** The picture seldom changes, so it is worth making mipmaps for. */
  still: boolean;
  /** Changes whenever the content does, so that an unchanged picture is not uploaded again. */
  version: number;
}

/** A source of pictures. While it has none to give, the last one is still shown. */
export interface Feed {
  picture(): Picture | undefined;
  notice(): Notice | undefined;
  dispose(): void;
}

export interface AssetFeed extends Feed {
  /** `isLegacy` is for a node whose `reading` says so. */
  load(asset: string, isLegacy?: boolean): void;
}

export interface DataFeed<Data> extends AssetFeed {
  /** The data of the last file that could be read. */
  readonly data: Data | undefined;
}

/** The performance, as a node sees it. */
export interface ShowDevice {
  readonly tempo: { readonly bpm: number; readonly beat: number };

  press(target: string, value: number): void;
}

/** A feature adds its own devices to this interface, and supplies them from its `runtime.ts`. */
export interface Devices {
  show: ShowDevice;
  file<Data>(read: (bytes: Uint8Array, name: string, isLegacy: boolean) => Promise<Data>): DataFeed<Data>;
  /** Makes an offline render wait for this before it draws a frame. */
  waitFor(loading: Promise<unknown>): void;
}
