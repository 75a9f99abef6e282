# shellcheck shell=sh
# Sourced by the other scripts: finds what is missing and installs it on Debian or Ubuntu.
# Things are probed for, not looked up in dpkg, so that modules and home-made prefixes count.

missing=

have() { command -v "$1" >/dev/null 2>&1; }

have_compiler() { ${CC:-cc} --version; }

have_header() { echo "#include <$1>" | ${CC:-cc} -E -x c -; }

# want PACKAGE PROBE...: notes the package if the probe fails.
want() {
    package=$1
    shift
    "$@" >/dev/null 2>&1 || missing="$missing $package"
}

want_library_packages() {
    want gcc have_compiler
    want libc6-dev have_header stdio.h
    want python3 have python3
    want meson have meson
    want ninja-build have ninja
    want pkg-config have pkg-config
    want libcsv-dev have_header csv.h
    want libcjson-dev pkg-config --atleast-version=1.7.13 libcjson
    want libgsl-dev pkg-config --atleast-version=2.5 gsl
    want libutf8proc-dev pkg-config --exists libutf8proc
    want zlib1g-dev pkg-config --exists zlib
    want libexpat1-dev pkg-config --exists expat
    want libminizip-dev pkg-config --exists minizip
    want libyaml-dev pkg-config --exists yaml-0.1
}

# rhel_name PACKAGE: what RHEL 8, with EPEL and CodeReady Builder, calls a Debian package.
rhel_name() {
    case $1 in
    g++) echo gcc-c++ ;;
    gfortran) echo gcc-gfortran ;;
    clang-format | clang-tidy) echo clang-tools-extra ;;
    libc6-dev) echo glibc-devel ;;
    libcjson-dev) echo cjson-devel ;;
    libcunit1-dev) echo CUnit-devel ;;
    libexpat1-dev) echo expat-devel ;;
    libgsl-dev) echo gsl-devel ;;
    libminizip-dev) echo minizip1.2-devel ;;
    libmpich-dev) echo mpich-devel ;;
    libutf8proc-dev) echo utf8proc-devel ;;
    linux-perf) echo perf ;;
    locales) echo glibc-locale-source ;;
    pkg-config) echo pkgconf-pkg-config ;;
    python3-venv) echo python3 ;;
    shellcheck) echo ShellCheck ;;
    zlib1g-dev) echo zlib-devel ;;
    *-dev) echo "${1}el" ;;
    *) echo "$1" ;;
    esac
}

# sudo may ask for a password only on a terminal, and only of a user whose groups suggest that it will do.
can_sudo() {
    have sudo || return 1
    sudo -n true 2>/dev/null && return 0
    [ -t 0 ] && id -nG | grep -qwE 'sudo|admin|wheel' && sudo -v
}

# Installs what `want` has noted. Where it cannot, it says what to get and fails.
install_missing() {
    packages=$missing
    missing=
    [ -n "$packages" ] || return 0
    sudo=
    [ "$(id -u)" -eq 0 ] || sudo=sudo
    if have apt-get && { [ -z "$sudo" ] || can_sudo; }; then
        echo "Installing:$packages"
        # One unreachable third-party source fails the update, though the install may still work.
        $sudo apt-get -qq update || true
        # shellcheck disable=SC2086 # a list of words
        $sudo env DEBIAN_FRONTEND=noninteractive \
            apt-get -qq -y -o DPkg::Lock::Timeout=120 --no-install-recommends install $packages >/dev/null &&
            return 0
    fi
    cat >&2 <<END
Packages are missing. As root, on Debian or Ubuntu:
    apt-get install$packages
or on RHEL, with EPEL and CodeReady Builder enabled:
    dnf install$(for package in $packages; do printf ' %s' "$(rhel_name "$package")"; done)
The archives of docs/install.md need neither root nor these libraries.
END
    return 1
}

# prepare_python REQUIREMENTS...: makes .venv if it is not there, and installs these into it.
prepare_python() {
    .venv/bin/python -m pip --version >/dev/null 2>&1 || python3 -m venv --clear .venv
    for requirements; do
        .venv/bin/python -m pip install -q --disable-pip-version-check -r "$requirements"
    done
}

# quietly COMMAND...: shows its output only if it fails.
quietly() {
    log=$("$@" 2>&1) && return 0
    printf '%s\n' "$log" >&2
    return 1
}

# configure FOLDER [MESON_OPTION...]: sets a build folder up, or gives an existing one the options.
configure() {
    if [ -f "$1/build.ninja" ]; then
        meson setup --reconfigure "$@"
    else
        meson setup "$@"
    fi
}
