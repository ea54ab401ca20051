import type { ReactElement } from 'react';
import { api } from '#renderer/app/api.ts';
import type { ServerProps } from '#renderer/app/feature.ts';
import { useRequest } from '#renderer/app/use-request.ts';
import { Button } from '#renderer/ui/Button.tsx';
import { Field, Input } from '#renderer/ui/Input.tsx';
import { ConfigWarnings } from './Remarks.tsx';
import { askAgain, type Questions, useAnswered } from './store.ts';

function MissingValues({ id, missing }: { id: string; missing: Questions }): ReactElement {
  return (
    <form
      aria-label="Missing values"
      className="flex shrink-0 flex-col gap-2 rounded-md border border-accent/40 bg-accent/5 p-2.5"
      onSubmit={(event) => {
        event.preventDefault();
        // By position, because a field's name would shadow the form's own properties.
        const typed = new FormData(event.currentTarget).getAll('value');
        useAnswered.setState({ [id]: { questions: missing } });
        void api.servers.connect({
          id,
          values: Object.fromEntries(missing.map(({ name }, at) => [name, String(typed[at])])),
        });
      }}
    >
      <p>
        <span className="font-medium">Its config needs {missing.length > 1 ? 'some values' : 'a value'}.</span>{' '}
        <span className="text-muted">What you enter is kept until Sonde closes, and is not saved.</span>
      </p>
      <div className="flex flex-wrap items-end gap-2">
        {missing.map(({ name, description, secret }, index) => (
          <Field key={name} label={description ? `${name}: ${description}` : name}>
            <Input
              name="value"
              type={secret ? 'password' : 'text'}
              autoComplete="off"
              autoFocus={index === 0}
              className="min-w-64 font-mono text-sm"
            />
          </Field>
        ))}
        <Button variant="primary" type="submit">
          Continue
        </Button>
      </div>
    </form>
  );
}

function ConfigChecks({ server, state }: ServerProps): ReactElement {
  const checks = useRequest([server, state.status], () => api.configs.checks(server.id)).value ?? [];
  return <ConfigWarnings checks={checks.filter(({ code }) => code !== state.problem?.code)} />;
}

/** What stands between a server's entry and a working connection. */
export function ServerNotices(props: ServerProps): ReactElement {
  const { server, state } = props;
  const answered = useAnswered((all) => all[server.id]);
  const missing = state.missing ?? (answered?.isAskedAgain ? answered.questions : undefined);
  return (
    <>
      {missing && <MissingValues key={server.id} id={server.id} missing={missing} />}
      {!missing && answered && state.status === 'failed' && (
        <Button className="self-start" onClick={() => askAgain(server.id)}>
          Enter its values again
        </Button>
      )}
      {state.status !== 'connected' && <ConfigChecks key={`checks-${server.id}`} {...props} />}
    </>
  );
}
