// A page that is opened from a disk may load no module, so this plain script says why it would stay blank.
if (location.protocol === 'file:') {
  document.body.textContent =
    'This site cannot play from a disk. Put its folder on any static web host, or run "npx serve" in the folder and open the address that it prints.';
}
