/** A `ref` for what is to come into view as it appears, or as it is selected. */
export const scrollIntoView = (element: HTMLElement | null): void => void element?.scrollIntoView({ block: 'nearest' });
