// The join page, which is served over plain HTTP. It hands the key on to the same address over HTTPS.
import './page.css';

// Safari and Chromium do not reload when the user corrects only the fragment.
addEventListener('hashchange', () => location.reload());

if (location.hash.startsWith('#remote')) {
  document.title = 'Open the remote · Fieldwork';
  for (const element of document.querySelectorAll<HTMLElement>('[data-remote]'))
    element.textContent = element.dataset.remote ?? '';
}

if (/^#(room|remote)=[\w-]+$/.test(location.hash)) {
  const href = `https://${location.host}/${location.hash}`;
  Object.assign(document.querySelector('a') as HTMLElement, { href, hidden: false });
} else (document.querySelector('[role=alert]') as HTMLElement).hidden = false;
