// Zoom, search and a bottom-up view for the flame graph that holds this script. Each <metadata> there is a tree,
// with a line "depth inclusive self colour name" for each frame. The first has outlined regions folded.
(function () {
  'use strict';
  const svg = document.currentScript.parentNode;
  const MARGIN = 10, STEP = 17, CELL = 6.7, NARROW = 11, UPRIGHT_CELLS = 24, GREY = '#e4e4e4';
  const FOUND = '#cc79a7', PARTLY_FOUND = '#ebc9dc';
  const state = {bottomUp: false, outlined: false, search: '', root: null, zoom: null, chosen: null};
  let boxes = [], headroom = 0;

  function add(parent, tag, attributes, text) {
    const html = !['g', 'rect', 'text', 'title', 'foreignObject'].includes(tag);
    const element = document.createElementNS(html ? 'http://www.w3.org/1999/xhtml' : svg.namespaceURI, tag);
    Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
    element.textContent = text || '';
    return parent.appendChild(element);
  }

  function newFrame(parent, name, color, cost, self) {
    const frame = {parent, name, color, cost, self, children: []};
    if (parent) parent.children.push(frame);
    return frame;
  }

  function parse(metadata) {
    const stack = [newFrame(null, 'all', GREY, Number(metadata.getAttribute('data-samples')), 0)];
    for (const [, depth, cost, self, color, name] of metadata.textContent.matchAll(/(\d+) (\d+) (\d+) (\S+) ([^\n]*)/g))
      stack[Number(depth) + 1] = newFrame(stack[depth], name, color, Number(cost), Number(self));
    return stack[0];
  }

  function walk(frame, visit) {
    if (visit(frame) !== false) frame.children.forEach(child => walk(child, visit));
  }

  // Each frame's own samples, under its name and then under each of its callers in turn.
  function invert(tree) {
    const root = newFrame(null, tree.name, tree.color, tree.cost, 0);
    walk(tree, leaf => {
      for (let from = leaf, into = root; leaf.self && from.parent; from = from.parent) {
        const named = into.named = into.named || new Map();
        if (!named.has(from.name)) named.set(from.name, newFrame(into, from.name, from.color, 0, null));
        into = named.get(from.name);
        into.cost += leaf.self;
      }
    });
    walk(root, frame => frame.children.sort((a, b) => b.cost - a.cost));
    return root;
  }

  const sum = frames => frames.reduce((total, frame) => total + frame.cost, 0);
  const unit = svg.querySelector('metadata').getAttribute('data-unit');
  const share = cost => `${cost} ${unit}, ${(100 * cost / state.root.cost).toFixed(2)} %`;
  const describe = frame => `${frame.name} (${share(frame.cost)}${frame.self === null ? '' : `; self ${frame.self}`})`;
  const matches = frame => state.search && frame.parent && !frame.isRest && frame.name.toLowerCase().includes(state.search);
  const cut = (name, cells) => name.length <= cells ? name : `${name.slice(0, cells - 2)}..`;

  // A sample counts once, however many of its frames match.
  function found(tree) {
    let cost = 0;
    walk(tree, frame => {
      if (matches(frame)) cost += frame.cost;
      return !matches(frame);
    });
    return cost;
  }

  // Children too narrow for a label become one frame, which opens like any other.
  function shownChildren(frame, scale) {
    const isWide = (child, place) => child.cost * scale >= NARROW || (frame.isRest && !place);
    const wide = frame.children.filter(isWide), children = frame.children.filter((child, place) => !isWide(child, place));
    if (children.length < 2) return frame.children;
    const name = `${children.length} narrower`;
    return [...wide, {parent: frame, name, color: GREY, cost: sum(children), self: null, children, isRest: true}];
  }

  const cellsOf = box => Math.min(box.frame.name.length, UPRIGHT_CELLS);
  const needsRoom = box => box.width >= NARROW && (box.width - 5) / CELL < cellsOf(box);
  const tallest = measure => boxes.reduce((most, box) => Math.max(most, measure(box)), 0);

  function place(frame, x, level, scale) {
    const box = {frame, x, level, width: frame.cost * scale};
    const children = (frame.isRest && frame !== state.zoom) || box.width < NARROW ? [] : shownChildren(frame, scale);
    boxes.push(box);
    box.reach = level + 1 + Math.min(children.length, 1);
    box.upright = needsRoom(box) && children.every(child => child.cost * scale < NARROW);
    children.reduce((left, child) => left + place(child, left, level + 1, scale), x);
    return box.width;
  }

  function layOut(width) {
    const callers = [];
    for (let frame = state.zoom.parent; frame; frame = frame.parent) if (!frame.isRest) callers.unshift(frame);
    boxes = callers.map((frame, level) => ({frame, x: MARGIN, level, width, reach: level + 1, faded: true}));
    place(state.zoom, MARGIN, callers.length, width / state.zoom.cost);
    const ranked = state.bottomUp && state.zoom.children.some(child => child.parent === state.root);
    if (ranked) headWithProcedures(callers.length + 1);
    const label = box => box.upright ? 6 + CELL * cellsOf(box) : 0;
    headroom = ranked ? tallest(label) : 0;
    return headroom + tallest(box => box.reach * STEP + (ranked ? 0 : label(box)));
  }

  // Bottom-up, the names that matter are those of the first row, so they stand above it.
  function headWithProcedures(first) {
    boxes = boxes.filter(box => box.level >= first).map(box =>
      ({...box, level: box.level - first, reach: box.reach - first, upright: box.level === first && needsRoom(box)}));
  }

  function drawBox(box, height) {
    const {frame, x, width} = box, yOf = level => state.bottomUp ? headroom + level * STEP : height - (level + 1) * STEP;
    const group = add(graph, 'g', {class: 'frame'}), cells = Math.floor((width - 5) / CELL), y = yOf(box.level);
    const fill = matches(frame) ? FOUND : frame.isRest && found(frame) ? PARTLY_FOUND : frame.color;
    add(group, 'title', {}, describe(frame));
    box.rect = add(group, 'rect', {x, y, width: width > 2 ? width - 0.7 : width, height: STEP - 1,
      fill, 'fill-opacity': box.faded ? 0.5 : 1, 'stroke-width': 2});
    if (box.upright) {
      const hangs = state.bottomUp && !headroom;
      const start = headroom ? headroom - 3 : yOf(box.reach) + (hangs ? 2 : STEP - 3);
      add(group, 'text', {transform: `translate(${x + width / 2 + 3.5} ${start}) rotate(-90)`,
        'text-anchor': hangs ? 'end' : 'start'}, cut(frame.name, UPRIGHT_CELLS));
    } else if (cells >= 4) {
      add(group, 'text', {x: x + 3, y: y + 12}, cut(frame.name, cells));
    }
    group.addEventListener('click', () => change({zoom: frame, chosen: frame}));
    group.addEventListener('mouseenter', () => { detail.textContent = describe(frame); });
  }

  function choose(frame) {
    state.chosen = frame;
    boxes.forEach(box => box.rect.setAttribute('stroke', box.frame === frame ? '#111' : 'none'));
    detail.textContent = frame ? describe(frame) : 'Click a frame to zoom. Keys: arrows, Enter, Esc, / (search), b, o.';
  }

  function draw() {
    const width = Math.max((svg.parentElement || svg).clientWidth || 1200, 480);
    const height = layOut(width - 2 * MARGIN);
    graph.replaceChildren();
    boxes.forEach(box => drawBox(box, height));
    caption.textContent = `${state.root.cost} ${unit}. ` + (state.bottomUp ?
      'The top row is self cost; callers hang below.' : 'Width is inclusive cost; callees stand on their callers.');
    hits.textContent = state.search ? `Found: ${share(found(trees[Number(state.outlined)]))}` : '';
    choose(state.chosen);
    panel.setAttribute('width', width - 2 * MARGIN);
    const top = 50 + controls.offsetHeight;
    panel.setAttribute('height', top - 46);
    graph.setAttribute('transform', `translate(0 ${top})`);
    svg.setAttribute('viewBox', `0 0 ${width} ${Math.ceil(top + height + MARGIN)}`);
  }

  function change(changes) {
    Object.assign(state, changes);
    draw();
  }

  function show(view) {
    Object.assign(state, view);
    const tree = trees[Number(state.outlined)], root = state.bottomUp ? invert(tree) : tree;
    Object.entries(switches).forEach(([name, input]) => { input.checked = state[name]; });
    change({root, zoom: root, chosen: null});
  }

  const first = () => boxes.find(box => !box.faded).frame;

  function move(across, deeper) {
    const at = boxes.find(box => box.frame === state.chosen);
    if (!at) return choose(first());
    const row = boxes.filter(box => box.level === at.level + deeper);
    const next = across ? row[row.indexOf(at) + across] :
      row.find(box => box.x + box.width > at.x + 0.01 && box.x < at.x + at.width - 0.01);
    choose((next || at).frame);
  }

  const reset = () => change({zoom: state.root, chosen: null});
  const keys = {
    ArrowLeft: () => move(-1, 0),
    ArrowRight: () => move(1, 0),
    ArrowUp: () => move(0, state.bottomUp ? -1 : 1),
    ArrowDown: () => move(0, state.bottomUp ? 1 : -1),
    Enter: () => change({zoom: state.chosen || state.zoom}),
    Escape: reset,
    '/': () => search.focus(),
    b: () => show({bottomUp: !state.bottomUp}),
    o: () => show({outlined: !state.outlined && trees.length > 1}),
  };

  function addSwitch(name, words) {
    const label = add(bar, 'label', {}), input = add(label, 'input', {type: 'checkbox', name});
    label.append(words);
    input.addEventListener('change', () => show({[name]: input.checked}));
    switches[name] = input;
  }

  const trees = Array.from(svg.querySelectorAll('metadata'), parse), switches = {};
  if (!trees[0].cost) return;
  svg.querySelectorAll('g, .still').forEach(still => still.remove());
  svg.setAttribute('role', 'group');
  const caption = svg.querySelector('.caption');
  const panel = add(svg, 'foreignObject', {x: MARGIN, y: 46});
  const controls = add(panel, 'div', {style: 'font:12px sans-serif;color:#111;padding:2px'});
  const bar = add(controls, 'div', {style: 'display:flex;flex-wrap:wrap;gap:4px 14px;align-items:center'});
  const search = add(bar, 'input', {type: 'search', placeholder: 'Search', 'aria-label': 'Search frames'});
  addSwitch('bottomUp', ' Bottom-up');
  if (trees.length > 1) addSwitch('outlined', ' Outlined regions');
  add(bar, 'button', {type: 'button'}, 'Reset zoom').addEventListener('click', reset);
  const hits = add(bar, 'output', {});
  const detail = add(controls, 'div',
    {role: 'status', style: 'margin-top:4px;white-space:nowrap;overflow:hidden;text-overflow:ellipsis'});
  const graph = add(svg, 'g', {tabindex: 0, role: 'application', 'aria-label': 'Frames',
    style: 'cursor:pointer;outline:none;fill:#111;font:11px monospace'});

  search.addEventListener('input', () => change({search: search.value.toLowerCase()}));
  search.addEventListener('keydown', event => event.key === 'Enter' && graph.focus());
  graph.addEventListener('focus', () => choose(state.chosen || first()));
  graph.addEventListener('keydown', event => {
    if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]();
  });
  window.addEventListener('resize', draw);
  show({});
})();
