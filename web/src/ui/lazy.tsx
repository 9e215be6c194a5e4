import type { FunctionComponent } from 'preact';
import { useEffect, useState } from 'preact/hooks';

/** A component whose code is fetched when it is first shown. */
export function lazy<Props extends object>(
  load: () => Promise<FunctionComponent<Props>>,
): FunctionComponent<Props> {
  let Loaded: FunctionComponent<Props> | undefined;
  return (props) => {
    const [outcome, setOutcome] = useState<'loaded' | 'failed'>();
    useEffect(() => {
      load().then(
        (component) => {
          Loaded = component;
          setOutcome('loaded');
        },
        () => setOutcome('failed'),
      );
    }, []);
    if (Loaded) return <Loaded {...props} />;
    return (
      <p class="loading" aria-busy={!outcome}>
        {outcome
          ? 'This part did not load. Check the connection, and reload the page.'
          : 'Loading…'}
      </p>
    );
  };
}
