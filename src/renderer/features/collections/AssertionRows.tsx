import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import { type Assertion, type Check, CHECKS, type SavedRequest } from '#shared/collections/model.ts';
import { CommandButton } from '#renderer/app/CommandButton.tsx';
import { IconButton } from '#renderer/ui/Button.tsx';
import { Input, Select, TextArea } from '#renderer/ui/Input.tsx';
import { useRowFocus } from '#renderer/ui/use-row-focus.ts';

interface RowsProps<Item> {
  items: Item[];
  onChange: (items: Item[]) => void;
}

function Rows<Item>(
  props: RowsProps<Item> & {
    title: string;
    noun: string;
    blank: Item;
    row: (item: Item, change: (item: Item) => void, label: string) => ReactElement;
  },
): ReactElement {
  const { items, onChange, title, noun, blank, row } = props;
  const { list, changeAt } = useRowFocus(onChange);
  return (
    <div ref={list} role="group" aria-label={title} className="flex flex-col gap-1.5">
      <div className="flex items-center justify-between">
        <span className="text-sm font-medium">{title}</span>
        <CommandButton
          id={`add-${noun}`}
          title={`Add ${noun}`}
          variant="link"
          run={() => changeAt(items.length, [...items, blank])}
        />
      </div>
      {items.map((item, index) => (
        <div key={index} data-row className="flex items-start gap-1.5">
          {row(item, (changed) => onChange(items.with(index, changed)), `${noun} ${index + 1}`)}
          <IconButton
            icon={X}
            label={`Remove ${noun} ${index + 1}`}
            className="mt-0.5 ml-auto"
            onClick={() => changeAt(index, items.toSpliced(index, 1))}
          />
        </div>
      ))}
    </div>
  );
}

function withCheck(
  { path = '$.structuredContent', valueText = '', check: before }: Assertion,
  check: Check,
): Assertion {
  if (check === 'latencyUnderMs') return { check, valueText: '1000' };
  return CHECKS[check].hasPath ? { check, path, valueText: CHECKS[before].hasPath ? valueText : '' } : { check };
}

/** Here `valueText` is what the user types: see `asTyped` and `asSaved`. */
export function AssertionRows(props: RowsProps<Assertion>): ReactElement {
  return (
    <Rows
      {...props}
      title="Assertions"
      noun="assertion"
      blank={withCheck({ check: 'success' }, 'equals')}
      row={(item, change, label) => (
        <>
          {CHECKS[item.check].hasPath && (
            <Input
              aria-label={`JSONPath of ${label}`}
              className="w-2/7 font-mono text-sm"
              value={item.path}
              onChange={({ target }) => change({ ...item, path: target.value })}
            />
          )}
          <Select
            aria-label={`Kind of ${label}`}
            className="shrink-0"
            value={item.check}
            onChange={({ target }) => change(withCheck(item, target.value as Check))}
          >
            {Object.entries(CHECKS).map(([check, { label: text }]) => (
              <option key={check} value={check}>
                {text}
              </option>
            ))}
          </Select>
          {item.valueText !== undefined && (
            <TextArea
              aria-label={`Value of ${label}`}
              placeholder={item.check === 'matches' ? 'Regular expression' : 'Text or JSON'}
              className={`min-h-7 font-mono text-sm ${item.check === 'latencyUnderMs' ? 'w-20' : 'max-h-40! flex-1'}`}
              value={item.valueText}
              onChange={({ target }) => change({ ...item, valueText: target.value })}
            />
          )}
          {item.check === 'latencyUnderMs' && <span className="leading-7 text-muted">ms</span>}
        </>
      )}
    />
  );
}

export function CaptureRows(props: RowsProps<SavedRequest['capture'][number]>): ReactElement {
  return (
    <Rows
      {...props}
      title="Captures, as variables for later requests"
      noun="capture"
      blank={{ name: '', path: '$.structuredContent.id' }}
      row={(item, change, label) => (
        <>
          <Input
            aria-label={`Name of ${label}`}
            placeholder="name"
            className="w-2/7 font-mono text-sm"
            value={item.name}
            onChange={({ target }) => change({ ...item, name: target.value })}
          />
          <Input
            aria-label={`JSONPath of ${label}`}
            className="flex-1 font-mono text-sm"
            value={item.path}
            onChange={({ target }) => change({ ...item, path: target.value })}
          />
        </>
      )}
    />
  );
}
