# shellcheck shell=sh
# Sourced by scripts/dist: turns the source packages of sources.txt into Meson subprojects.

suite=bookworm

# Prints the address of a Debian mirror: the user's choice, else the machine's own, else (on Ubuntu) apt's default.
debian_mirror() {
    {
        echo "${PROFFX_DEBIAN_MIRROR:-}"
        # shellcheck disable=SC2016 # apt expands it
        apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian'
        sed -n 's/^BaseURI: //p' /usr/share/python-apt/templates/Debian.info 2>/dev/null
    } | grep -m 1 .
}

# private_apt FOLDER ARGUMENT...: apt-get with lists of its own, so that it needs no root and changes nothing.
private_apt() (
    cd "$1" && shift
    apt-get -qq -o "Dir::Etc::SourceList=$PWD/apt/sources.list" -o Dir::Etc::SourceParts=- \
        -o "Dir::State::Lists=$PWD/apt/lists" -o "Dir::Cache=$PWD/apt" -o "APT::Sandbox::User=$(id -un)" "$@" </dev/null
)

# list_sources DOWNLOADS: fetches Debian's list of source packages, once in a run.
list_sources() {
    [ -z "${mirror:-}" ] || return 0
    want debian-archive-keyring test -f /usr/share/keyrings/debian-archive-keyring.gpg
    want python-apt-common debian_mirror
    install_missing && mirror=$(debian_mirror) || return 1
    mkdir -p "$1/apt/lists/partial"
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" >"$1/apt/sources.list"
    private_apt "$1" update
}

# download_source DOWNLOADS PACKAGE VERSION
download_source() {
    echo "Downloading $2 $3"
    list_sources "$1" && private_apt "$1" source --download-only --only-source "$2=$3" >/dev/null && return 0
    fail "cannot get the source package $2 $3 of Debian $suite from ${mirror:-any mirror}." \
        "Name a mirror or archive that has it in PROFFX_DEBIAN_MIRROR, or put its .dsc and tar files in $1," \
        "or pin another version in packaging/sources.txt."
}

# unpack_source DOWNLOADS PACKAGE VERSION SHA256 FOLDER
unpack_source() {
    dsc=$1/$2_${3#*:}.dsc
    complete_source "$dsc" || download_source "$1" "$2" "$3"
    echo "$4  $dsc" | sha256sum --check --status ||
        fail "$dsc does not have the checksum in packaging/sources.txt. Delete it to download it again."
    # The pinned checksum stands in for the uploader's signature.
    complete_source "$dsc" && dpkg-source -q --no-check --no-copy -x "$dsc" "$5" >/dev/null && return 0
    fail "cannot unpack $dsc."
}

# complete_source DSC: whether the files that it lists are there, with their checksums.
complete_source() (
    [ -f "$1" ] && cd "$(dirname "$1")" &&
        awk 'length($1) == 64 && NF == 3 { print $1 "  " $3 }' "$1" | sha256sum --check --status 2>/dev/null
)

# copy_headers SUBPROJECT PATTERNS FOLDER: lays the public headers out as they are when installed.
copy_headers() (
    cd "$1" && mkdir -p "$3"
    IFS=,
    # shellcheck disable=SC2086 # a list of patterns
    cp $2 "$3"
)

# add_subprojects DOWNLOADS TREE: fills TREE/subprojects and TREE/licences.
add_subprojects() {
    mkdir -p "$2/subprojects"
    while read -r name debian_name revision folder headers header_folder sha256 <&3; do
        case $name in '#'*) continue ;; esac
        unpack_source "$1" "$debian_name" "$revision" "$sha256" "$2/unpacked"
        mkdir -p "$2/licences/$debian_name"
        cp "$2/unpacked/debian/copyright" "$2/licences/$debian_name"
        find "$2/unpacked" -maxdepth 1 \( -name 'COPYING*' -o -iname 'LICENSE*' \) \
            -exec cp -L {} "$2/licences/$debian_name" \;
        rm -rf "$2/unpacked/.pc"
        cp -R "$2/unpacked/$folder" "$2/subprojects/$name"
        rm -rf "$2/unpacked"
        copy_headers "$2/subprojects/$name" "$headers" "$header_folder"
        cp "packaging/subprojects/$name/meson.build" "$2/subprojects/$name"
    done 3<packaging/sources.txt
    cp packaging/NOTICE LICENSE "$2/licences"
}
