#!/bin/sh
# Finds, names and installs what the build needs. A library counts as present only if a program
# that calls it compiles and links. Reads CC, CPPFLAGS, LDFLAGS and PKG_CONFIG.
#
#   packages.sh probe FOLDER NEED...   keep each library's flags in FOLDER/NEED.mk
#   packages.sh cflags|libs NEED       print a library's flags
#   packages.sh require NEED...        fail, naming the missing packages
#   packages.sh install NEED...        install the missing packages
#
# Flags are lists of words, so they are left unquoted on purpose.
# shellcheck disable=SC2086
set -euf
CC=${CC:-cc} CPPFLAGS=${CPPFLAGS:-} LDFLAGS=${LDFLAGS:-} PKG_CONFIG=${PKG_CONFIG:-pkg-config}

# Header; a function in it; pkg-config's name; the ways to link it, with + between two libraries.
# A need that is not listed here is a command.
LIBRARIES='
compiler stdlib.h  abort                -          m
ncurses  curses.h  init_extended_pair   ncursesw   ncursesw+tinfow,ncursesw+tinfo,ncursesw,ncurses
yaml     yaml.h    yaml_parser_parse    yaml-0.1   yaml
zlib     zlib.h    deflate              zlib       z
iconv    iconv.h   iconv_open           -          c,iconv
png      png.h     png_write_info       libpng     png+z+m
archive  archive.h archive_read_support_filter_zstd libarchive archive,archive+zstd+lzma+bz2+z
hdf5     hdf5.h    H5Fopen              hdf5       hdf5
cmocka   cmocka.h  _cmocka_run_group_tests cmocka  cmocka
vterm    vterm.h   vterm_new            vterm      vterm
fftw     fftw3.h   fftwf_execute        fftw3f     fftw3f
bullet   LinearMath/btScalar.h -        bullet     BulletSoftBody+BulletDynamics+BulletCollision+LinearMath
'

# The packages for apt, dnf, pacman, apk, brew and FreeBSD's pkg; a need not listed has its own name.
PACKAGES='
compiler     gcc,libc6-dev  gcc               gcc        build-base        gcc          gcc
iconv        libc6-dev      glibc-devel       glibc      musl-dev          libiconv     libiconv
ncurses      libncurses-dev ncurses-devel     ncurses    ncurses-dev       ncurses      ncurses
yaml         libyaml-dev    libyaml-devel     libyaml    yaml-dev          libyaml      libyaml
zlib         zlib1g-dev     zlib-devel        zlib       zlib-dev          zlib         zlib-ng
png          libpng-dev     libpng-devel      libpng     libpng-dev        libpng       png
archive      libarchive-dev,libzstd-dev,liblzma-dev,libbz2-dev libarchive-devel libarchive libarchive-dev    libarchive   libarchive
hdf5         libhdf5-dev,pkg-config hdf5-devel hdf5      hdf5-dev          hdf5         hdf5
cmocka       libcmocka-dev  libcmocka-devel   cmocka     cmocka-dev        cmocka       cmocka
vterm        libvterm-dev   libvterm-devel    libvterm   libvterm-dev      libvterm     libvterm
bullet       libbullet-dev,pkg-config bullet-devel bullet bullet-dev       bullet       bullet
fftw         libfftw3-dev   fftw-devel        fftw       fftw-dev          fftw         fftw3-float
gerris2D     gerris,libgfs-dev gerris         gerris     gerris            gerris       gerris
c++          g++            gcc-c++           gcc        g++               gcc          gcc
clang        clang          clang             clang      clang             llvm         llvm
clang-format clang-format   clang-tools-extra clang      clang-extra-tools clang-format llvm
clang-tidy   clang-tidy     clang-tools-extra clang      clang-extra-tools llvm         llvm
dpkg-shlibdeps dpkg-dev     dpkg-dev          dpkg       dpkg-dev          dpkg         dpkg
shellcheck   shellcheck     ShellCheck        shellcheck shellcheck        shellcheck   hs-ShellCheck
'

# field TABLE NEED COLUMN
field() { echo "$1" | awk -v need="$2" -v column="$3" '$1 == need { print $column }'; }

exists() { command -v "$1" >/dev/null 2>&1; }

# works NEED CFLAGS LIBS: sets $cflags and $libs, and tries them.
works() {
    cflags=$(echo " $2" | sed 's/ -I/ -isystem /g; s/^ *//') libs=$3
    program=$(mktemp) status=0 function=$(field "$LIBRARIES" "$1" 3)
    # The first four headers are for cmocka, which includes none itself.
    printf '#include <%s>\n' setjmp.h stdarg.h stddef.h stdint.h "$(field "$LIBRARIES" "$1" 2)" >"$program.c"
    if [ "$function" = - ]; then # C++, which a C program cannot call
        $CC $CPPFLAGS $cflags -E "$program.c" >/dev/null 2>&1 || status=1
    else
        echo "void (*volatile used)(void) = (void (*)(void))$function; int main(void) { return !used; }" >>"$program.c"
        $CC $CPPFLAGS -DNCURSES_WIDECHAR $cflags "$program.c" $LDFLAGS $libs -o "$program" 2>/dev/null || status=1
    fi
    rm -rf "$program" "$program.c" "$program.dSYM"
    return $status
}

# works_under NEED PREFIX: tries each way to link, under the prefix if there is one.
works_under() {
    for way in $(field "$LIBRARIES" "$1" 5 | tr , ' '); do
        works "$1" "${2:+-I$2/include}" "${2:+-L$2/lib }-l$(echo "$way" | sed 's/+/ -l/g')" && return
    done
    return 1
}

# Succeeds with $cflags and $libs set. Homebrew's and FreeBSD's packages are off the compiler's paths.
find_library() {
    name=$(field "$LIBRARIES" "$1" 4)
    case " $LDFLAGS " in *' -static'*) static=--static ;; *) static='' ;; esac
    if listed=$($PKG_CONFIG $static --libs -- "$name" 2>/dev/null) &&
        works "$1" "$($PKG_CONFIG --cflags-only-I -- "$name")" "$listed"; then
        return
    fi
    works_under "$1" '' ||
        { exists brew && works_under "$1" "$(brew --prefix "$(field "$PACKAGES" "$1" 6)")"; } ||
        works_under "$1" /usr/local
}

has() {
    if [ -n "$(field "$LIBRARIES" "$1" 2)" ]; then find_library "$1"; else exists "$1"; fi
}

# What was found is kept while the settings stay; what was not is looked for again each time.
probe() {
    folder=$1 settings="# $CC $CPPFLAGS $LDFLAGS $PKG_CONFIG ${PKG_CONFIG_PATH:-}"
    shift
    mkdir -p "$folder"
    for need; do
        file=$folder/$need.mk
        if [ -f "$file" ] && IFS='' read -r first <"$file" && [ "$first" = "$settings" ]; then
            continue
        elif find_library "$need"; then
            printf '%s\n' "$settings" "FOUND += $need" "CFLAGS_$need := $cflags" "LIBS_$need := $libs" >"$file"
        else
            rm -f "$file"
        fi
    done
}

# Sets $installer, and $packages to the names of the missing ones among the arguments.
find_missing() {
    if exists apt-get; then column=2 installer='apt-get install -y --no-install-recommends'
    elif exists dnf; then column=3 installer='dnf install -y'
    elif exists pacman; then column=4 installer='pacman -S --needed --noconfirm'
    elif exists apk; then column=5 installer='apk add'
    elif exists brew; then column=6 installer='brew install'
    elif exists pkg; then column=7 installer='pkg install -y'
    else column=1 installer=''
    fi
    packages=''
    for need; do
        has "$need" && continue
        named=$(field "$PACKAGES" "$need" $column | tr , ' ')
        packages="$packages ${named:-$need}"
    done
}

refuse() {
    echo "kinetty: missing:$packages. Install with: ${installer:-your package manager}$packages" >&2
    case $packages in *ncurses*) echo 'kinetty: ncurses must be 6.1 or later, with wide characters' >&2 ;; esac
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
probe) probe "$@" ;;
cflags) if find_library "$1"; then echo "$cflags"; fi ;;
libs) if find_library "$1"; then echo "$libs"; fi ;;
require) find_missing "$@" && { [ -z "$packages" ] || refuse; } ;;
install) find_missing "$@" && { [ -z "$packages" ] || install_missing; } ;;
*) echo "packages.sh: unknown action $action" >&2 && exit 2 ;;
esac
