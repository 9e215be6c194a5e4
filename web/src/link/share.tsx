import { useContext, useState } from 'preact/hooks';
import { CopyButton, Dialog } from '../ui/buttons.js';
import { Chips } from '../ui/controls.js';
import { Icon } from '../ui/icon.js';
import type { Frame } from './codec.js';
import { PageContext } from './page-context.js';

interface Props {
  hash(frame: Frame): string;
  /** The parts that an embedded figure can keep, with their labels. */
  parts: Record<string, string>;
}

function ShareForm({ hash, parts }: Props) {
  const { theme } = useContext(PageContext).link;
  const [embed, setEmbed] = useState(Object.keys(parts).slice(0, 3));
  const address = (frame: Frame) => new URL(hash(frame), location.href).href;
  const link = address({ theme, embed: null });
  const source = address({ theme, embed }).replaceAll('&', '&amp;');
  const frame = `<iframe src="${source}" title="Convex regression" width="960" height="600"></iframe>`;
  return (
    <>
      <p>The link holds every setting, and the points that you placed.</p>
      <div class="copy-row">
        <input readOnly value={link} aria-label="Link" />
        <CopyButton text={() => link}>Copy the link</CopyButton>
      </div>
      <h3>On a slide or course page</h3>
      <Chips
        label="Parts to show with the figure"
        options={parts}
        value={embed}
        onChange={setEmbed}
      />
      <div class="copy-row">
        <input readOnly value={frame} aria-label="HTML to embed" />
        <CopyButton text={() => frame}>Copy the HTML</CopyButton>
      </div>
    </>
  );
}

/** The Share button or, when embedded, a link to the same figure on the whole page. */
export function Share(props: Props) {
  const { theme, embed } = useContext(PageContext).link;
  const [open, setOpen] = useState(false);
  if (embed) {
    return (
      <a class="open-page" href={props.hash({ theme, embed: null })} target="_blank" rel="noopener">
        Open the full page
      </a>
    );
  }
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        <Icon name="link" /> Share
      </button>
      {open && (
        <Dialog title="Share this figure" onClose={() => setOpen(false)}>
          <ShareForm {...props} />
        </Dialog>
      )}
    </>
  );
}
