/** Scrolls to the element's top, unless that is already where the reader would see it. */
export function bringIntoView(element: Element | null | undefined) {
  const top = element?.getBoundingClientRect().top ?? 0;
  if (top < 0 || top > 0.6 * innerHeight) element?.scrollIntoView();
}
