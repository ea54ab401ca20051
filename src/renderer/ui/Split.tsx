import { Children, Fragment, type ReactElement, type ReactNode } from 'react';
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels';

interface Props {
  /** The sizes are remembered under this name. Another name brings other sizes, and keeps the panes' state. */
  name: string;
  vertical?: boolean;
  /** Each pane's first size: pixels, `'30%'`, or undefined for a share of the rest. */
  sizes: (number | string | undefined)[];
  /** The sizes cannot be changed. */
  fixed?: boolean;
  children: ReactNode;
}

/** Resizable panes, one per child. Each child stands in a flex column of the pane's size. */
export function Split({ name, vertical, sizes, fixed, children }: Props): ReactElement {
  const panes = Children.toArray(children);
  // Sizes are stored as shares, so storing a first size would make it follow the window's width.
  const layout = useDefaultLayout({
    id: `${name}-${panes.length}`,
    storage: localStorage,
    onlySaveAfterUserInteractions: true,
  });
  return (
    <Group orientation={vertical ? 'vertical' : 'horizontal'} disabled={fixed} className="min-h-0 flex-1" {...layout}>
      {panes.map((pane, index) => (
        <Fragment key={index}>
          {index > 0 && (
            <Separator
              aria-label="Resize panes"
              className={`${vertical ? 'h-px' : 'w-px'} bg-line data-[separator=active]:bg-accent data-[separator=hover]:bg-accent`}
            />
          )}
          <Panel
            id={`${name}-${index}`}
            defaultSize={sizes[index]}
            groupResizeBehavior={typeof sizes[index] === 'number' ? 'preserve-pixel-size' : 'preserve-relative-size'}
            minSize={fixed ? 0 : vertical ? 38 : 160}
            className="flex h-full flex-col"
          >
            {pane}
          </Panel>
        </Fragment>
      ))}
    </Group>
  );
}
