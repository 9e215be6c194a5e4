// Sorts C++ files into batches that can be read as one, since none takes a name of another.

// By clang-format's layout, what a namespace declares starts its line.
const type = /^(?:class|struct|enum class|using(?! namespace)) (\w+)/gm;
const functionOrValue = /^\w[^(={\n]*?(\w+)(?:\(|\{| =)/gm;
const innerNamespaceInUse = /^using namespace \w+::/m;
const unnamedNamespace = /^namespace \{$.*?^\} {2}\/\/ namespace$/gms;

const matches = (text, pattern) => Array.from(text.matchAll(pattern), ([, name]) => name);

/**
 * `files` maps paths to their text. One that hides a type of `headers`, which are texts too, or
 * opens an inner namespace, stays alone. A batch has at most `size` files.
 */
export function batchesOf(files, headers, size) {
  const shared = new Set(headers.flatMap((text) => matches(text, type)));
  const alone = [];
  const batches = [];
  for (const [path, text] of files) {
    const hidden = (text.match(unnamedNamespace) ?? []).join('\n');
    const names = [type, functionOrValue].flatMap((pattern) => matches(hidden, pattern));
    if (names.some((name) => shared.has(name)) || innerNamespaceInUse.test(text)) {
      alone.push([path]);
      continue;
    }
    const fits = ({ paths, taken }) =>
      paths.length < size && !names.some((name) => taken.has(name));
    if (!batches.some(fits)) batches.push({ paths: [], taken: new Set() });
    const { paths, taken } = batches.find(fits);
    paths.push(path);
    for (const name of names) taken.add(name);
  }
  return [...batches.map(({ paths }) => paths), ...alone];
}
