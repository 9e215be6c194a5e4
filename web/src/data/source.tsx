import type { TargetedDragEvent } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { MAX_MEGABYTES } from '../table/read.js';
import { Dialog } from '../ui/buttons.js';
import { type Example, examples } from './examples.js';

interface Props {
  compact: boolean;
  onFile(file: File): void;
  onText(text: string): void;
  onExample(example: Example): void;
}

function FileButton(props: {
  accept?: string;
  primary?: boolean;
  onFile(file: File): void;
  children: string;
}) {
  return (
    <label class={`button file${props.primary ? ' primary' : ''}`}>
      {props.children}
      <input
        type="file"
        class="visually-hidden"
        accept={props.accept}
        onChange={({ currentTarget: input }) => {
          if (input.files?.[0]) props.onFile(input.files[0]);
          // So that the same file can be chosen again once it is mended.
          input.value = '';
        }}
      />
    </label>
  );
}

function PasteDialog({ onText, onClose }: { onText(text: string): void; onClose(): void }) {
  const area = useRef<HTMLTextAreaElement>(null);
  const read = () => {
    onText(area.current?.value ?? '');
    onClose();
  };
  return (
    <Dialog title="Paste a table" onClose={onClose}>
      <textarea
        ref={area}
        rows={10}
        autoFocus
        aria-label="Table"
        placeholder="Copy cells from a spreadsheet, with their header."
      />
      <button type="button" class="primary" onClick={read}>
        Read it
      </button>
    </Dialog>
  );
}

/** Props for an element that takes a dropped file, and whether one is held over it. */
export function useDrop(onFile: (file: File) => void) {
  const [over, setOver] = useState(false);
  const handlers = {
    onDragOver(event: TargetedDragEvent<HTMLElement>) {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setOver(true);
    },
    onDragLeave: () => setOver(false),
    onDrop(event: TargetedDragEvent<HTMLElement>) {
      const file = event.dataTransfer?.files[0];
      setOver(false);
      if (!file) return;
      event.preventDefault();
      onFile(file);
    },
  };
  return { over, handlers };
}

export function Source({ compact, onFile, onText, onExample }: Props) {
  const [pasting, setPasting] = useState(false);
  const zone = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const onPaste = (event: ClipboardEvent) => {
      const text = event.clipboardData?.getData('text/plain');
      const typing = (event.target as Element).matches('input[type=number], textarea');
      if (text && !typing && zone.current?.checkVisibility()) onText(text);
    };
    addEventListener('paste', onPaste);
    return () => removeEventListener('paste', onPaste);
  }, [onText]);

  return (
    <section class={`source${compact ? ' compact' : ''}`} aria-label="Source">
      <div class="drop-zone" ref={zone}>
        <p>
          <b>Drop a CSV file here</b>
          <span class="caption">Commas, semicolons or tabs, up to {MAX_MEGABYTES} MB</span>
        </p>
        <div class="actions">
          <FileButton primary={!compact} onFile={onFile}>
            Choose a file
          </FileButton>
          <button type="button" onClick={() => setPasting(true)}>
            Paste a table
          </button>
          <FileButton accept=".json" onFile={onFile}>
            Open a saved model
          </FileButton>
        </div>
      </div>
      <div class="examples">
        <h2 class="caption">{compact ? 'Examples' : 'Or try a real example'}</h2>
        {examples.map((example) => (
          <button type="button" key={example.title} onClick={() => onExample(example)}>
            <svg viewBox="0 0 60 40" aria-hidden="true">
              <path d={example.sketch} />
            </svg>
            <b>{example.title}</b> <span class="caption">{example.question}</span>
          </button>
        ))}
      </div>
      {pasting && <PasteDialog onText={onText} onClose={() => setPasting(false)} />}
    </section>
  );
}
