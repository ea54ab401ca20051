import type { ReactElement } from 'react';
import { lazyView } from './lazy-view.tsx';
import type { Tone } from './Badge.tsx';

export interface PlotSeries {
  label: string;
  /** One for each x; null leaves a gap. */
  values: (number | null)[];
  tone: Tone;
  /** `level` is a line that never shows its points. */
  shape?: 'line' | 'level' | 'steps' | 'points';
}

export interface PlotProps {
  /** The accessible name. Say what the plot shows, since a screen reader cannot read it. */
  label: string;
  /** Rising. */
  x: number[];
  /** Without `formatX`, x is milliseconds since the epoch. */
  formatX?: (value: number) => string;
  series: PlotSeries[];
  formatY?: (value: number) => string;
  /** From 0 to the largest value by default. */
  range?: [number, number];
  /** The values to mark on the y axis. */
  ticks?: number[];
}

const PlotCanvas = lazyView(() => import('./PlotCanvas.tsx'));

/** A chart as wide as its parent, and as high as `className` makes it. Hovering shows the values under the pointer. */
export function Plot({ className, ...props }: PlotProps & { className: string }): ReactElement {
  return (
    <div role="img" aria-label={props.label} className={`relative min-w-0 shrink-0 ${className}`}>
      <PlotCanvas {...props} />
    </div>
  );
}
