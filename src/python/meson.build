# The contents of the wheel: pyproject.toml installs the tag 'wheel' and nothing else.
# Nothing here depends on Python's ABI, so one wheel serves every version.
python = import('python').find_installation()
package_dir = python.get_install_dir(pure: true) / 'proffx'

install_data(
  'proffx/__init__.py', 'proffx/_analyses.py', 'proffx/_column.py', 'proffx/_errors.py', 'proffx/_loader.py',
  'proffx/_native.py', 'proffx/_preview.py', 'proffx/_profile.py', 'proffx/_query.py', 'proffx/_table.py',
  'proffx/_compare.py', 'proffx/_hatchet.py', 'proffx/_output.py', 'proffx/_plot.py',
  'proffx/compat.py', 'proffx/mark.py', 'proffx/py.typed', '../../include/proffx_mark.h',
  install_dir: package_dir, install_tag: 'wheel')
install_data('../../include/fj_tool/fapp.h', '../../include/fj_tool/fipp.h',
  install_dir: package_dir / 'fj_tool', install_tag: 'wheel')

# A wheel cannot hold symbolic links, so each library is copied to its soname.
foreach soname, library : {'libproffx.so.0': libproffx.get_shared_lib(), 'libproffx-mark.so.0': mark_lib}
  custom_target(soname, input: library, output: soname, command: ['cp', '@INPUT@', '@OUTPUT@'],
    install: true, install_dir: package_dir, install_tag: 'wheel')
endforeach
