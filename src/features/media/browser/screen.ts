// A screen, window or tab that the user shares. Browsers ask every time, so nothing is remembered.
import type { Feed, Notice, Picture } from '../../../core/node/devices';
import { messageOf } from '../../../core/patch/refusal';
import { VideoElement } from './video-element';

export class SharedScreen implements Feed {
  readonly #video = new VideoElement();
  #track: MediaStreamTrack | undefined;
  #status: Omit<Notice, 'action'> = { severity: 'info', message: 'Nothing is being shared.' };
  #disposed = false;

  picture(): Picture | undefined {
    if (!this.#track) return undefined;
    this.#video.play();
    return this.#video.picture();
  }

  notice(): Notice {
    const action = this.#track
      ? { label: 'Stop sharing', run: () => this.#stop('info') }
      : { label: 'Choose a screen', run: () => void this.#ask() };
    return { ...this.#status, action };
  }

  dispose(): void {
    this.#disposed = true;
    this.#stop('info');
  }

  async #ask(): Promise<void> {
    try {
      if (!navigator.mediaDevices?.getDisplayMedia)
        throw new Error('This browser cannot share a screen with this page.');
      const stream = await navigator.mediaDevices.getDisplayMedia({ video: true });
      const [track] = stream.getVideoTracks() as [MediaStreamTrack];
      if (this.#disposed) return track.stop();
      this.#track?.stop();
      this.#track = track;
      track.addEventListener('ended', () => this.#stop('warning'));
      this.#status = { severity: 'info', message: 'Sharing.' };
      this.#video.element.srcObject = stream;
      this.#video.play();
    } catch (error) {
      const refused = (error as Error).name === 'NotAllowedError';
      this.#status = { severity: 'error', message: refused ? 'Sharing was cancelled or refused.' : messageOf(error) };
    }
  }

  #stop(severity: Notice['severity']): void {
    this.#track?.stop();
    this.#track = undefined;
    this.#video.empty();
    this.#status = { severity, message: 'Sharing has stopped. The last picture is held.' };
  }
}
