/** When the control that has the focus goes away, the keyboard and screen readers carry on from the page's title. */
export function keepFocus(): void {
  let focused: Element | undefined;
  addEventListener('focusin', ({ target }) => (focused = target as Element));
  new MutationObserver(() => {
    if (!focused || focused.isConnected || document.activeElement !== document.body) return;
    const title = document.querySelector('h1');
    title?.setAttribute('tabindex', '-1');
    title?.focus({ preventScroll: true });
  }).observe(document.body, { childList: true, subtree: true });
}
