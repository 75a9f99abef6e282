"""What the wheel holds and needs."""

import email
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


def test_its_metadata_names_the_licences_of_what_it_holds():
    wheel = zipfile.ZipFile(WHEEL)
    (metadata,) = (name for name in wheel.namelist() if name.endswith(".dist-info/METADATA"))
    fields = email.message_from_bytes(wheel.read(metadata))
    assert {"GPL-3.0-or-later", "LGPL-2.1-or-later", "MIT"} <= set(fields["License-Expression"].split())
    assert fields["License"] is None
    licences = metadata.replace("METADATA", "licenses/")
    notice = wheel.read(licences + "NOTICE").decode().lower()
    for name in ("compiler-rt", "glibc"):
        assert name in notice
    assert b"Zig contributors" in wheel.read(licences + "compiler-rt/LICENSE-Zig")
    assert b"LLVM Exceptions" in wheel.read(licences + "compiler-rt/LICENSE-LLVM")
    assert b"unlimited" in wheel.read(licences + "glibc/LINKING-EXCEPTION")
