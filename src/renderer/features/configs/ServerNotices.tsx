import type { ReactElement, ReactNode } from 'react';
import { api } from '#renderer/app/api.ts';
import type { ServerProps } from '#renderer/app/feature.ts';
import { useRequest } from '#renderer/app/use-request.ts';
import { Button } from '#renderer/ui/Button.tsx';
import { Field, Input } from '#renderer/ui/Input.tsx';
import { DismissButton } from '#renderer/ui/states.tsx';
import { ConfigWarnings } from './Remarks.tsx';
import { askAgain, type Questions, useAnswered, useDismissedChecks } from './store.ts';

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

/** They stay once it is connected, since they explain a server that works here and fails in its client. */
function ConfigChecks({ server, state }: ServerProps): ReactNode {
  const found = useRequest([server, state.status], () => api.configs.checks(server.id)).value ?? [];
  const checks = found.filter(({ code }) => code !== state.problem?.code);
  const messages = checks.map(({ message }) => message).join(' ');
  const dismissed = useDismissedChecks((all) => all[server.id]);
  if (!messages || messages === dismissed) return null;
  return (
    <div className="flex shrink-0 justify-between gap-2">
      <div className="min-w-0">
        <ConfigWarnings checks={checks} />
      </div>
      <DismissButton
        what={messages}
        className="-my-1"
        onDismiss={() => useDismissedChecks.setState({ [server.id]: messages })}
      />
    </div>
  );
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
      <ConfigChecks key={`checks-${server.id}`} {...props} />
    </>
  );
}
