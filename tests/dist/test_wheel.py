"""What the wheel holds and needs."""

import re
import zipfile

from products import (
    ARCH,
    BUNDLED,
    TOOLS,
    WHEEL,
    assert_exports_only_ours,
    assert_needs_only_old_glibc,
    output,
)


def test_auditwheel_accepts_it():
    verdict = " ".join(output(TOOLS / "auditwheel", "show", WHEEL).split())
    assert (
        int(re.search(rf'consistent with the following platform tag: "manylinux_2_(\d+)_{ARCH}"', verdict)[1])
        <= 28
    )


def test_its_binaries_and_licences(tmp_path):
    zipfile.ZipFile(WHEEL).extractall(tmp_path)
    for name in ("libproffx.so.0", "libproffx-mark.so.0"):
        assert_needs_only_old_glibc(tmp_path / "proffx" / name)
        assert_exports_only_ours(tmp_path / "proffx" / name)
    assert {file.parent.name for file in tmp_path.glob("*.dist-info/licenses/*/copyright")} == BUNDLED
