import { type ComponentType, type ReactNode, useEffect, useState } from 'react';

/** A component whose code loads on first use. React's `lazy` holds a fallback for 300 ms, however soon the code is in. */
export function lazyView<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
  placeholder?: (props: Props) => ReactNode,
): ComponentType<Props> {
  let loading: ReturnType<typeof load> | undefined;
  let View: ComponentType<Props> | undefined;
  return function LazyView(props: Props): ReactNode {
    const [outcome, setOutcome] = useState<{ error?: unknown }>();
    const [wasLoaded] = useState(View !== undefined);
    useEffect(() => {
      if (wasLoaded) return;
      (loading ??= load()).then(
        (module) => {
          View = module.default;
          setOutcome({});
        },
        (error: unknown) => setOutcome({ error }),
      );
    }, [wasLoaded]);
    if (outcome?.error) throw outcome.error;
    return View ? <View {...props} /> : placeholder?.(props);
  };
}
