import { type ReactNode, useEffect, useState } from 'react';
import { openFiles } from '#renderer/app/files.ts';

/** Takes files that are dropped anywhere on the window. */
export function DropZone(): ReactNode {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    function onDrag(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      event.stopPropagation();
      setOver(event.type === 'dragover' || (event.type === 'dragleave' && event.relatedTarget !== null));
      if (event.type === 'drop')
        void openFiles([...event.dataTransfer.files].map((file) => window.sonde.pathOf(file)).filter(Boolean));
    }
    const stop = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      window.addEventListener(type, onDrag, { capture: true, signal: stop.signal });
    return () => stop.abort();
  }, []);
  return (
    isOver && (
      <section
        aria-label="Drop zone"
        className="pointer-events-none fixed inset-2 z-50 flex items-center justify-center rounded-xl border-2 border-dashed border-accent bg-canvas/90 text-lg"
      >
        <p className="rounded-lg border bg-panel px-6 py-4 shadow-lg">
          Drop to open. Nothing starts until you connect.
        </p>
      </section>
    )
  );
}
