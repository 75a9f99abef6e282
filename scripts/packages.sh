# shellcheck shell=sh
# Sourced by demo, test and .ci/run: finds what is missing and installs it on Debian or Ubuntu.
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
    want libcjson-dev pkg-config --exists libcjson
    want libgsl-dev pkg-config --exists gsl
    want libutf8proc-dev pkg-config --exists libutf8proc
    want zlib1g-dev pkg-config --exists zlib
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
    echo "These packages are missing (Debian and Ubuntu names). As root, run:" >&2
    echo "    apt-get install$packages" >&2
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
