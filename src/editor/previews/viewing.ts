// What the user has chosen to look at.
import { computed, signal } from '@preact/signals';
import { localSettings } from '../../core/browser/settings';

const PREVIEWS_HIDDEN_KEY = 'previews-hidden';

export class Viewing {
  /** The panel under the picture. */
  readonly tab = signal('Inspector');
  readonly previews = signal(localSettings.read(PREVIEWS_HIDDEN_KEY) !== true);
  /** The selected node is shown large, over the graph. */
  readonly large = signal(false);
  readonly plan = computed(() => this.tab.value === 'Plan');

  togglePreviews(): void {
    this.previews.value = !this.previews.value;
    localSettings.write(PREVIEWS_HIDDEN_KEY, !this.previews.value || undefined);
  }

  toggleLarge(): void {
    this.large.value = !this.large.value;
  }

  togglePlan(): void {
    this.tab.value = this.plan.value ? 'Inspector' : 'Plan';
  }
}
