// The textures that hold the pictures of feeds. A picture is uploaded only when it changes.
import type { Feed, Picture, SelfUploading } from '../node/devices';
import type { Gpu, PictureTexture } from './gpu';

export class PictureTextures {
  readonly #gpu: Gpu;
  readonly #uploads = new Map<Feed, { texture: PictureTexture; source: Picture['source']; version: number }>();

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  /** Returns the texture of the feed's latest picture, or nothing if the feed has not given one yet. */
  of(feed: Feed): PictureTexture | undefined {
    let upload = this.#uploads.get(feed);
    const picture = feed.picture();
    if (picture && (picture.source !== upload?.source || picture.version !== upload.version)) {
      const create = creatorOf(picture.source);
      if (upload && create !== creatorOf(upload.source)) this.release(feed);
      upload = {
        texture: this.#uploads.get(feed)?.texture ?? create?.() ?? this.#gpu.picture(picture),
        source: picture.source,
        version: picture.version,
      };
      upload.texture.upload(picture);
      this.#uploads.set(feed, upload);
    }
    return upload?.texture;
  }

  /** Returns an object that is replaced whenever the picture changes, for comparing by identity. */
  versionToken(feed: Feed): unknown {
    this.of(feed);
    return this.#uploads.get(feed);
  }

  clear(): void {
    for (const feed of this.#uploads.keys()) this.release(feed);
  }

  release(feed: Feed): void {
    this.#uploads.get(feed)?.texture.dispose();
    this.#uploads.delete(feed);
  }
}

function creatorOf(source: Picture['source']): SelfUploading['createTexture'] | undefined {
  return 'createTexture' in source ? source.createTexture : undefined;
}
