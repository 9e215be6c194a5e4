import { range, rank, sort } from 'd3-array';
import { useMemo, useState } from 'preact/hooks';
import { formatCount, formatPercent, formatPrecisely } from '../../ui/format.js';
import type { Selection } from '../plan/selection.js';
import { shortened } from '../reading/wording.js';
import type { FrontierView } from '../tasks/frontier.js';

/** Of a longer list, half as many are shown from each end. */
const MOST_LISTED = 500;
/** Firms on an envelope differ only by the solver's rounding, and share the first place. */
const TIE = 1e-6;

/** From 1, the most efficient first. NaN where there is no score. */
export const ranksOf = (scores: Float64Array): Float64Array =>
  rank(scores.map((score) => -Math.round(score / TIE))).map((place) => place + 1);

export function Ranking({
  view: { scores, frontier },
  selection,
}: {
  view: FrontierView;
  selection: Selection;
}) {
  const { nameOf, data } = selection;
  const [search, setSearch] = useState('');
  const ranks = useMemo(() => ranksOf(scores), [scores]);
  const order = useMemo(() => sort(range(ranks.length), (i) => ranks[i]), [ranks]);
  const found = order.filter((i) => nameOf(i).toLowerCase().includes(search.trim().toLowerCase()));
  const hidden = Math.max(found.length - MOST_LISTED, 0);
  return (
    <section class="card" aria-label="Ranking">
      <div class="toolbar">
        <h2>From the most efficient</h2>
        <input
          type="search"
          aria-label="Find a firm"
          placeholder="Find a firm"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section class="scroller ranking" tabIndex={0} aria-label="Firms">
        <table class="scores">
          <thead>
            <tr>
              <th scope="col">Rank</th>
              <th scope="col">Firm</th>
              <th scope="col">Efficiency</th>
              <th scope="col" class="optional number">
                {shortened(data.output.name, 24)}
              </th>
              <th scope="col" class="optional number">
                Frontier
              </th>
            </tr>
          </thead>
          <tbody>
            {found.toSpliced(MOST_LISTED / 2, hidden).map((i) => (
              <tr key={i}>
                <td>{ranks[i] || '–'}</td>
                <th scope="row">{shortened(nameOf(i), 40)}</th>
                <td class="error-bar" style={{ '--share': Math.min(scores[i], 1) || 0 }}>
                  {formatPercent(scores[i])}
                </td>
                <td class="optional number">{formatPrecisely(data.output.values[i], 4)}</td>
                <td class="optional number">{formatPrecisely(frontier[i], 4)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      {found.length === 0 && <p class="caption">No firm has that name.</p>}
      {hidden > 0 && (
        <p class="caption">
          {formatCount(hidden)} firms in the middle are not listed. The download has them all.
        </p>
      )}
    </section>
  );
}
