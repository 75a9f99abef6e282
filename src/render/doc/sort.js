/* Sorts a table by the heading that is clicked. It reads cells and moves rows; it never writes markup. */
for (const th of document.querySelectorAll('th')) {
  const sort = () => {
    const body = th.closest('table').tBodies[0],
      up = th.getAttribute('aria-sort') !== 'ascending';
    const key = row => {
      const cell = row.cells[th.cellIndex];
      return th.className === 'n' ? parseFloat(cell.textContent) : cell.textContent;
    };
    for (const other of th.parentNode.cells) other.removeAttribute('aria-sort');
    th.setAttribute('aria-sort', up ? 'ascending' : 'descending');
    const rows = [...body.rows].map(row => [key(row), row]);
    /* A missing number is NaN, which differs from itself, and goes last either way. */
    rows.sort(([a], [b]) => (a !== a) - (b !== b) || ((a > b) - (a < b)) * (up ? 1 : -1));
    for (const [, row] of rows) body.append(row);
  };
  th.tabIndex = 0;
  th.addEventListener('click', sort);
  th.addEventListener('keydown', e => {
    if (e.key === 'Enter') sort();
  });
}

/* Shows the threads of one rank or CMG. A choice carries over to the regions that offer it too. */
{
  const pickers = [...document.querySelectorAll('.picker select')];
  const show = picker => {
    for (const part of picker.closest('section').querySelectorAll('[data-view]'))
      part.hidden = picker.value !== '' && part.dataset.view !== picker.value;
  };
  for (const picker of pickers) {
    picker.parentNode.hidden = false;
    show(picker);
    picker.addEventListener('change', () => {
      const top = picker.getBoundingClientRect().top;
      for (const other of pickers) {
        const same = [...other.options].find(option => option.text === picker.selectedOptions[0].text);
        if (same && other !== picker) other.value = same.value;
        show(other);
      }
      scrollBy(0, picker.getBoundingClientRect().top - top);
    });
  }
}

/* Paper cannot be unfolded. */
addEventListener('beforeprint', () => {
  const folded = document.querySelectorAll('details:not([open])');
  for (const part of folded) part.open = true;
  addEventListener('afterprint', () => folded.forEach(part => part.open = false), {once: true});
});
