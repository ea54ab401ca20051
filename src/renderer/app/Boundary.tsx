import { Component, type ReactNode } from 'react';
import { type Problem, problemOf } from '#shared/problem.ts';
import { ProblemView } from '#renderer/ui/states.tsx';
import { CommandButton } from './CommandButton.tsx';

/** Keeps a view that fails to render from taking the rest of the window with it. */
export class Boundary extends Component<{ children: ReactNode }, { problem?: Problem }> {
  override state: { problem?: Problem } = {};

  static getDerivedStateFromError(error: unknown): { problem: Problem } {
    return { problem: problemOf(error) };
  }

  override render(): ReactNode {
    const { problem } = this.state;
    if (!problem) return this.props.children;
    return (
      <ProblemView problem={problem} className="m-4">
        <CommandButton id="render-again" title="Try again" run={() => this.setState({ problem: undefined })} />
      </ProblemView>
    );
  }
}
