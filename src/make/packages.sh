#!/bin/sh
# Finds, names and installs what the build needs. Reads CC, CPPFLAGS and LDFLAGS.
#
#   packages.sh has NEED           print yes or no
#   packages.sh cflags|libs NEED   print a library's flags
#   packages.sh require NEED...    fail, naming the missing packages
#   packages.sh install NEED...    install the missing packages
#
# Flags are lists of words, so they are left unquoted on purpose.
# shellcheck disable=SC2086
set -eu
CC=${CC:-cc} CPPFLAGS=${CPPFLAGS:-} LDFLAGS=${LDFLAGS:-}

# need; how to detect it; pkg-config name; library; packages for apt, dnf, pacman, apk and brew
NEEDS='
compiler     stdio.h   -        m        gcc,libc6-dev    gcc               gcc        build-base        gcc
ncurses      curses.h  ncursesw ncursesw libncurses-dev   ncurses-devel     ncurses    ncurses-dev       ncurses
png          png.h     libpng   png      libpng-dev       libpng-devel      libpng     libpng-dev        libpng
cmocka       cmocka.h  cmocka   cmocka   libcmocka-dev    libcmocka-devel   cmocka     cmocka-dev        cmocka
vterm        vterm.h   vterm    vterm    libvterm-dev     libvterm-devel    libvterm   libvterm-dev      libvterm
bullet       LinearMath/btScalar.h bullet BulletSoftBody libbullet-dev bullet-devel bullet bullet-dev    bullet
fftw         fftw3.h   fftw3f   fftw3f   libfftw3-dev     fftw-devel        fftw       fftw-dev          fftw
c++          command   -        -        g++              gcc-c++           gcc        g++               gcc
clang        command   -        -        clang            clang             clang      clang             llvm
clang-format command   -        -        clang-format     clang-tools-extra clang      clang-extra-tools clang-format
clang-tidy   command   -        -        clang-tidy       clang-tools-extra clang      clang-extra-tools llvm
mandoc       command   -        -        mandoc           mandoc            mandoc     mandoc            mandoc
shellcheck   command   -        -        shellcheck       ShellCheck        shellcheck shellcheck        shellcheck
'

field() {
    echo "$NEEDS" | while read -r line; do
        [ "${line%% *}" = "$1" ] || continue
        column=$2
        set -- $line
        shift $((column - 1))
        echo "$1"
    done
}

exists() { command -v "$1" >/dev/null 2>&1; }

# Homebrew keeps its libraries off the compiler's search path.
brew_prefix() { exists brew && brew --prefix "$(field "$1" 9)" 2>/dev/null; }

cflags() {
    if flags=$(pkg-config --cflags-only-I "$(field "$1" 3)" 2>/dev/null); then
        echo "$flags" | sed 's/^-I/-isystem /; s/ -I/ -isystem /g'
    elif prefix=$(brew_prefix "$1"); then
        echo "-isystem $prefix/include"
    fi
}

libs() {
    pkg-config --libs "$(field "$1" 3)" 2>/dev/null && return
    if prefix=$(brew_prefix "$1"); then printf '%s ' "-L$prefix/lib"; fi
    # Some systems keep ncurses' terminfo half in a library of its own.
    if [ "$1" = ncurses ] && links -ltinfo; then echo "-lncursesw -ltinfo"; else echo "-l$(field "$1" 4)"; fi
}

links() {
    program=$(mktemp)
    status=0
    echo 'int main(void) { return 0; }' | $CC $LDFLAGS -x c - -o "$program" "$@" 2>/dev/null || status=1
    rm -f "$program"
    return $status
}

has() {
    header=$(field "$1" 2)
    if [ "$header" = command ]; then
        exists "$1"
    else
        flags=$(cflags "$1")
        echo "#include <$header>" | $CC $CPPFLAGS $flags -E -x c - >/dev/null 2>&1
    fi
}

# Sets $installer, and $packages to the names of the missing ones among the arguments.
find_missing() {
    if exists apt-get; then column=5 installer='apt-get install -y --no-install-recommends'
    elif exists dnf; then column=6 installer='dnf install -y'
    elif exists pacman; then column=7 installer='pacman -S --needed --noconfirm'
    elif exists apk; then column=8 installer='apk add'
    elif exists brew; then column=9 installer='brew install'
    else column=1 installer=''
    fi
    packages=''
    for need; do
        has "$need" || packages="$packages $(field "$need" $column | tr , ' ')"
    done
}

refuse() {
    echo "kinetty: missing:$packages. Install with: ${installer:-your package manager}$packages" >&2
    exit 1
}

install_missing() {
    [ -n "$installer" ] || refuse
    as_root=''
    if [ "$(id -u)" != 0 ] && [ "${installer%% *}" != brew ]; then
        exists sudo || refuse
        as_root=sudo
    fi
    echo "kinetty: missing:$packages. Running: ${as_root:+sudo }$installer$packages" >&2
    if [ "${installer%% *}" = apt-get ]; then
        # One unreachable source fails the update, yet the others may have what we need.
        $as_root apt-get update -qq || true
    fi
    $as_root env DEBIAN_FRONTEND=noninteractive $installer $packages || refuse
}

action=$1
shift
case $action in
has) if has "$1"; then echo yes; else echo no; fi ;;
cflags) cflags "$1" ;;
libs) libs "$1" ;;
require) find_missing "$@" && { [ -z "$packages" ] || refuse; } ;;
install) find_missing "$@" && { [ -z "$packages" ] || install_missing; } ;;
*) echo "packages.sh: unknown action $action" >&2 && exit 2 ;;
esac
