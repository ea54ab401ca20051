import { Component, type ReactNode } from 'react';
import { type Problem, problemOf } from '#shared/problem.ts';
import { Button } from '#renderer/ui/Button.tsx';
import { ProblemView } from '#renderer/ui/states.tsx';

/** Keeps a view that fails to render, or is still loading, from taking the rest of the window with it. */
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
        <Button onClick={() => this.setState({ problem: undefined })}>Try again</Button>
      </ProblemView>
    );
  }
}
