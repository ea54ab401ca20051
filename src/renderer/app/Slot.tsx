import type { ComponentType, ReactElement } from 'react';
import { features, type SlotProps } from './feature.ts';

/** Renders what every feature has put in this place. */
export function Slot<Name extends keyof SlotProps>({ name, ...props }: { name: Name } & SlotProps[Name]): ReactElement {
  return (
    <>
      {features.map((feature, index) => {
        const Part = feature.slots?.[name] as ComponentType<object> | undefined;
        return Part && <Part key={index} {...props} />;
      })}
    </>
  );
}
