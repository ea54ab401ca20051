import clsx from 'clsx';
import { type ComponentProps, type ReactElement, type ReactNode, useId } from 'react';

const CONTROL =
  'min-w-0 rounded-md border border-edge bg-field px-2 placeholder:text-muted aria-invalid:border-bad disabled:opacity-60';

/** Controls have no width of their own: give them `w-full` or `flex-1`. */
export function Input({ className, ...props }: ComponentProps<'input'>): ReactElement {
  return <input spellCheck={false} className={clsx(CONTROL, 'h-7', className)} {...props} />;
}

/** Grows with its text. */
export function TextArea({ className, ...props }: ComponentProps<'textarea'>): ReactElement {
  const classes = clsx(CONTROL, 'block field-sizing-content max-h-72 resize-none py-1', className);
  return <textarea spellCheck={false} rows={1} className={classes} {...props} />;
}

export function Select({ className, ...props }: ComponentProps<'select'>): ReactElement {
  return <select className={clsx(CONTROL, 'with-chevron h-7 truncate pr-6', className)} {...props} />;
}

export function Checkbox({ label, ...props }: ComponentProps<'input'> & { label: ReactNode }): ReactElement {
  return (
    <label className="flex items-center gap-2 wrap-anywhere has-disabled:text-muted">
      <input type="checkbox" className="size-3.5 shrink-0 accent-primary" {...props} />
      {label}
    </label>
  );
}

/** A label above one control, and a hint below it. */
export function Field({
  label,
  hint,
  children,
}: {
  label: string;
  hint?: ReactNode;
  children: ReactNode;
}): ReactElement {
  const hintId = useId();
  return (
    <div className="flex min-w-0 flex-col gap-1">
      <label className="flex flex-col gap-1" aria-describedby={hint ? hintId : undefined}>
        <span className="text-sm font-medium wrap-anywhere">{label}</span>
        {children}
      </label>
      {hint && (
        <p id={hintId} className="text-sm text-muted">
          {hint}
        </p>
      )}
    </div>
  );
}
