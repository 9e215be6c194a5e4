import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Icon, type IconName } from './icon.js';

/** Disabled without `onClick`. It keeps the focus then, so that the keyboard's place is not lost. */
export function IconButton(props: { icon: IconName; label: string; onClick?: () => void }) {
  return (
    <button
      type="button"
      class="icon-button"
      aria-label={props.label}
      title={props.label}
      aria-disabled={!props.onClick}
      onClick={props.onClick}
    >
      <Icon name={props.icon} />
    </button>
  );
}

export function DownloadButton({ onClick, children }: { onClick(): void; children: string }) {
  return (
    <button type="button" onClick={onClick}>
      <Icon name="download" /> {children}
    </button>
  );
}

export function Dialog(props: { title: string; onClose(): void; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={props.title} onClose={props.onClose}>
      <div class="dialog-title">
        <h2>{props.title}</h2>
        <IconButton icon="close" label="Close" onClick={() => dialog.current?.close()} />
      </div>
      {props.children}
    </dialog>
  );
}

const CONFIRMATION_MS = 1500;

/** Where the clipboard is closed to the page, as in many frames, the text is shown instead. */
export function CopyButton(props: {
  text(): string;
  icon?: IconName;
  disabled?: boolean;
  children: string;
}) {
  const [outcome, setOutcome] = useState<'copied' | 'refused'>();
  useEffect(() => {
    if (outcome !== 'copied') return;
    const timer = setTimeout(() => setOutcome(undefined), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [outcome]);

  async function copy() {
    try {
      await navigator.clipboard.writeText(props.text());
      setOutcome('copied');
    } catch {
      setOutcome('refused');
    }
  }
  return (
    <>
      <button type="button" disabled={props.disabled} onClick={copy}>
        <Icon name={outcome === 'copied' ? 'check' : (props.icon ?? 'copy')} /> {props.children}
      </button>
      <span class="visually-hidden" role="status">
        {outcome === 'copied' && 'Copied'}
      </span>
      {outcome === 'refused' && (
        <Dialog title="Select this text and copy it" onClose={() => setOutcome(undefined)}>
          <textarea readOnly rows={12} value={props.text()} aria-label="Text to copy" />
        </Dialog>
      )}
    </>
  );
}
