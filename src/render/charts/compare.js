/* Lets the reader choose the axes of a chart by parameter. Each axis brings its dots' places with it. */
for (const figure of document.querySelectorAll('figure')) {
  for (const [place, word] of [['cy', ': '], ['cx', ' against ']]) {
    const axes = [...figure.querySelectorAll(`[data-axis=${place}]`)];
    if (!axes.length) continue;
    const choice = document.createElement('select');
    choice.setAttribute('aria-label', place === 'cx' ? 'parameter' : 'column');
    for (const axis of axes) choice.add(new Option(axis.dataset.name));
    choice.selectedIndex = axes.findIndex(axis => !axis.hasAttribute('display'));
    choice.addEventListener('change', () => {
      const chosen = axes[choice.selectedIndex],
        places = chosen.lastElementChild.dataset.places.split(' ');
      for (const axis of axes) axis.setAttribute('display', axis === chosen ? 'inline' : 'none');
      figure.querySelectorAll('circle').forEach((dot, i) => dot.setAttribute(place, places[i]));
    });
    figure.querySelector('figcaption').append(word, choice);
  }
}
