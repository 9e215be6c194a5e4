import { quoted } from '../text.js';
/** Array literals read the same in both languages. */
function planeRows(planes, indent) {
    return planes
        .map(({ intercept, slope }) => `${indent}[${[intercept, ...slope].join(', ')}],`)
        .join('\n');
}
function table({ terms, maxAffine }, indent, step) {
    const inner = indent + step;
    const rows = maxAffine
        ? planeRows(terms[0].planes, inner)
        : terms
            .map(({ softness, planes }) => `${inner}[${softness}, [\n${planeRows(planes, inner + step)}\n${inner}]],`)
            .join('\n');
    return `[\n${rows}\n${indent}]`;
}
function phrases({ names, concave, maxAffine, limit }) {
    const [shape, extreme, pick] = concave
        ? ['concave', 'minimum', 'min']
        : ['convex', 'maximum', 'max'];
    const form = maxAffine ? `the ${extreme} of planes` : `a sum of soft ${pick}ima of planes`;
    return {
        pick,
        title: `A ${shape} function: ${form}. Exported from convex-regression.`,
        layout: maxAffine
            ? 'Each plane is [intercept, slope of each input].'
            : 'Each term is [softness, planes], and each plane is [intercept, slope of each input].',
        names: `[${names.map(quoted).join(', ')}]`,
        total: (prefix) => limit === undefined ? 'total' : `${prefix}${pick}(total, ${limit})`,
    };
}
export function toJavaScript(formula) {
    const { pick, title, layout, names, total } = phrases(formula);
    const extreme = `values.reduce((a, b) => Math.${pick}(a, b))`;
    const body = formula.maxAffine
        ? `  const values = predict.planes.map(height);
  return ${extreme};`
        : `  let total = 0;
  for (const [softness, planes] of predict.terms) {
    const values = planes.map(height);
    const top = ${extreme};
    total += top;
    if (softness === 0) continue;
    total += softness * Math.log(values.reduce((sum, v) => sum + Math.exp((v - top) / softness), 0));
  }
  return ${total('Math.')};`;
    return `/** ${title} */
function predict(point) {
  const x = typeof point === 'number' ? [point] : point;
  if (x.length !== predict.inputs.length) {
    throw new RangeError('Give one number for each of: ' + predict.inputs.join(', '));
  }
  const height = (plane) => x.reduce((sum, v, j) => sum + plane[j + 1] * v, plane[0]);
${body}
}
predict.inputs = ${names};
// ${layout}
predict.${formula.maxAffine ? 'planes' : 'terms'} = ${table(formula, '', '  ')};
`;
}
export function toPython(formula) {
    const { pick, title, layout, names, total } = phrases(formula);
    const value = 'plane[0] + sum(slope * v for slope, v in zip(plane[1:], x))';
    const body = formula.maxAffine
        ? `    return ${pick}(${value} for plane in PLANES)`
        : `    total = 0.0
    for softness, planes in TERMS:
        values = [${value} for plane in planes]
        top = ${pick}(values)
        total += top
        if softness != 0:
            total += softness * math.log(sum(math.exp((v - top) / softness) for v in values))
    return ${total('')}`;
    return `"""${title}"""

${formula.maxAffine ? '' : 'import math\n'}import numbers

INPUTS = ${names}
# ${layout}
${formula.maxAffine ? 'PLANES' : 'TERMS'} = ${table(formula, '', '    ')}


def predict(point):
    x = [float(v) for v in ([point] if isinstance(point, numbers.Number) else point)]
    if len(x) != len(INPUTS):
        raise ValueError("Give one number for each of: " + ", ".join(INPUTS))
${body}
`;
}
