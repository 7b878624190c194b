// Slurm's host lists, for the picker. The service reads the field again, and has the last word.

const MOST = 200000;
const NAME = /^[\p{L}\p{N}_.-]*$/u;

/** The names in a list such as cn[01-04],gpu7; null if it is none, or too long. */
export function expand(list) {
  const names = new Set();
  const text = list.trim().replace(/\s*,\s*/g, ',');
  for (const term of text === '' ? [] : text.split(/,(?![^[]*\])/)) {
    let stems = [''];
    for (const [i, part] of term.split(/\[([^\]]*)\]/).entries()) {
      const ends = i % 2 === 1 ? numbers(part) : NAME.test(part) && [part];
      if (!term || !ends || names.size + stems.length * ends.length > MOST) return null;
      stems = stems.flatMap((stem) => ends.map((end) => stem + end));
    }
    stems.forEach((name) => names.add(name));
  }
  return names;
}

function numbers(ranges) {
  const all = [];
  for (const range of ranges.split(',')) {
    const [, from, to = from] = /^(\d{1,15})(?:-(\d{1,15}))?$/.exec(range) ?? [];
    if (!from || Number(to) < Number(from) || all.length + (to - from) >= MOST) return null;
    for (let number = Number(from); number <= Number(to); number++) all.push(String(number).padStart(from.length, '0'));
  }
  return all;
}

/** The list for some names, with a range wherever their last numbers run on. */
export function compress(names) {
  const terms = [];
  const stems = new Map();
  for (const name of names) {
    const [, before, number, after] = /^(.*?)(\d{1,15})(\D*)$/.exec(name) ?? [];
    const stem = `${before}[]${after}`;
    if (!number) terms.push(name);
    else if (stems.has(stem)) stems.get(stem).push(number);
    else stems.set(stem, [number]);
  }
  for (const [stem, all] of stems) {
    const ranges = [];
    for (const number of all.sort((a, b) => a.length - b.length || a - b)) {
      const last = ranges.at(-1);
      if (last && String(Number(last.to) + 1).padStart(last.from.length, '0') === number) last.to = number;
      else ranges.push({ from: number, to: number });
    }
    const text = ranges.map(({ from, to }) => (from === to ? from : `${from}-${to}`)).join(',');
    terms.push(stem.replace('[]', all.length === 1 ? text : `[${text}]`));
  }
  return terms.sort().join(',');
}
