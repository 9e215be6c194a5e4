import { useContext } from 'preact/hooks';
import { PageContext } from '../link/page-context.js';
import '../styles/lessons.css';
import { AdditiveLesson } from './additive.js';
import { BoundsLesson } from './bounds.js';
import { CutsLesson } from './cuts.js';
import { LESSONS } from './paths.js';
import { PlanesLesson } from './planes.js';
import { SizeLesson } from './size.js';

const views = {
  planes: PlanesLesson,
  bounds: BoundsLesson,
  size: SizeLesson,
  cuts: CutsLesson,
  additive: AdditiveLesson,
};

export function Lessons() {
  const { path, embed } = useContext(PageContext).link;
  const current = LESSONS.find(({ name }) => path === `lessons/${name}`) ?? LESSONS[0];
  const next = LESSONS[LESSONS.indexOf(current) + 1];
  const View = views[current.name];
  if (embed) return <View />;
  return (
    <div class="lessons">
      <nav aria-label="Lessons">
        {LESSONS.map((lesson, i) => (
          <a
            key={lesson.name}
            href={`#/lessons/${lesson.name}`}
            aria-current={lesson === current ? 'page' : undefined}
          >
            <b>{i + 1}</b> <span>{lesson.label}</span>
          </a>
        ))}
      </nav>
      <View />
      <a
        class="next"
        href={next ? `#/lessons/${next.name}` : '#/data'}
        onClick={() => scrollTo(0, 0)}
      >
        Next: {next?.label ?? 'Fit your own data'} →
      </a>
    </div>
  );
}
