"""The binding's prototypes and constants against the headers."""

import ctypes
import re

from proffx import _errors, _native, mark
from support import ROOT

# Conveniences for C (Python takes the steps of compare itself), and streaming to a FILE.
UNBOUND = {
    *("profile_open", "profile_open_cpu", "options_set_progress", "get_range", "table_write"),
    *("table_find_column", "table_find_part", "table_number", "table_string", "table_warning_code"),
    *("cursor_open", "cursor_next", "cursor_write", "cursor_free", "compare", "plan"),
}


def header(name):
    text = re.sub(r"/\*.*?\*/", "", (ROOT / "include" / name).read_text(), flags=re.S)
    return re.sub(r"^#.*", "", text, flags=re.M)


PROFFX_H = header("proffx.h")
CONSTANTS = {name: int(value) for name, value in re.findall(r"PROFFX_(\w+) =\s+(\d+)", PROFFX_H)}
TYPES = {
    **dict.fromkeys(re.findall(r"typedef enum (\w+)", PROFFX_H), ctypes.c_int),
    **{f"{name}*": ctypes.c_void_p for name in ("uint8_t", "uint32_t", "uint64_t", "int64_t", "double")},
    "void": None,
    "int": ctypes.c_int,
    "unsigned": ctypes.c_uint,
    "size_t": ctypes.c_size_t,
    "size_t*": ctypes.POINTER(ctypes.c_size_t),
    "double": ctypes.c_double,
    "char*": ctypes.c_char_p,
    "char**": ctypes.POINTER(ctypes.c_char_p),
    "proffx_error*": ctypes.POINTER(_native.ErrorRecord),
}
for opaque in re.findall(r"typedef struct (\w+) \1;", PROFFX_H):
    TYPES.update({f"{opaque}*": ctypes.c_void_p, f"{opaque}**": ctypes.POINTER(ctypes.c_void_p)})


def prototypes(text, prefix):
    def ctype(spelling):
        bare = re.sub(r"\b(const|PROFFX_API)\b|\s", "", spelling)
        return TYPES.get(bare, bare)

    found = {}
    for result, name, parameters in re.findall(rf"^([\w *]+?){prefix}(\w+)\(([^;]*)\);", text, flags=re.M):
        declarations = [] if parameters == "void" else parameters.split(",")
        found[name] = (ctype(result), [ctype(re.sub(r"\w+$", "", one)) for one in declarations])
    return found


def test_prototypes():
    declared = prototypes(PROFFX_H, "proffx_")
    assert len(declared) == PROFFX_H.count("PROFFX_API")
    bound = {name: (function.restype, list(function.argtypes)) for name, function in _native.C.items()}
    assert bound == {name: prototype for name, prototype in declared.items() if name not in UNBOUND}


def test_mark_prototypes():
    bound = {name: (function.restype, list(function.argtypes)) for name, function in mark._C.items()}
    assert bound == prototypes(header("proffx_mark.h"), "proffx_mark_")


def test_error_record():
    size = re.search(r"proffx_error {\s+proffx_status code;\s+char message\[(\d+)\];\s+}", PROFFX_H)[1]
    assert _native.ErrorRecord._fields_ == (("code", ctypes.c_int), ("message", ctypes.c_char * int(size)))


def family(prefix):
    return {
        name[len(prefix) :].lower(): value for name, value in CONSTANTS.items() if name.startswith(prefix)
    }


def test_constants():
    assert _native.LEVELS | {"auto": 0} == family("LEVEL_")
    assert _native.TIMEBASES == family("TIMEBASE_")
    assert _native.BY == family("BY_")
    assert _native.FORMATS | {"color_table": 1} == family("FORMAT_")
    assert list(_native.UNITS.values()) == [family("UNIT_")[u] for u in ("percent", "seconds", "cycles")]
    for name in ("FULL", "WEAK", "ALL", "FOLD_OUTLINED", "COMPARE_KEEP_GOING", "COMPARE_REVERSE"):
        assert getattr(_native, name) == CONSTANTS[name]
    for name, value in family("TYPE_").items():
        assert getattr(_native, name.upper()) == value


def test_each_status_has_its_exception():
    names = {_errors.BY_STATUS[status].__name__.lower(): name for name, status in family("ERROR_").items()}
    assert names.pop("fileerror") == "io"
    assert list(names) == [name.replace("_", "") + "error" for name in names.values()]
