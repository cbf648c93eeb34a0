#!/bin/sh
# deb.sh FOLDER VERSION: packs what is installed under FOLDER/debian/kinetty into FOLDER.
# DEBFULLNAME and DEBEMAIL name the maintainer, and SOURCE_DATE_EPOCH fixes the date.
set -eu
cd "$1"
version=$2-1 root=debian/kinetty architecture=$(dpkg --print-architecture)
maintainer="${DEBFULLNAME:-kinetty maintainers} <${DEBEMAIL:-maintainers@kinetty.invalid}>"

strip --remove-section=.comment --remove-section=.note $root/usr/bin/kinetty
mv $root/usr/share/zsh/site-functions $root/usr/share/zsh/vendor-completions
mkdir -p $root/usr/share/doc/kinetty $root/DEBIAN
cat > $root/usr/share/doc/kinetty/changelog.Debian <<END
kinetty ($version) unstable; urgency=medium

  * Built from the source of kinetty $2.

 -- $maintainer  $(date -R -d "@${SOURCE_DATE_EPOCH:-$(date +%s)}")
END
gzip -9n $root/usr/share/man/man*/* $root/usr/share/doc/kinetty/changelog.Debian

: > debian/control # dpkg-shlibdeps requires one
libraries=$(dpkg-shlibdeps -O $root/usr/bin/kinetty)
cat > $root/DEBIAN/control <<END
Package: kinetty
Version: $version
Architecture: $architecture
Maintainer: $maintainer
Installed-Size: $(du -sk $root/usr | cut -f 1)
Depends: ${libraries#shlibs:Depends=}
Suggests: ffmpeg
Section: science
Priority: optional
Description: real 3D physics, live in a terminal
 Simulates galaxies, flocks, smoke, fire, water, cloth, springs and rigid
 bodies, and draws them in character cells or pixels, also over a slow SSH
 link. It runs worlds from text files, and views the snapshots of other codes.
END
(cd $root && find usr -type f | sort | xargs md5sum > DEBIAN/md5sums)
chmod -R u+w,go-w,a+rX $root
dpkg-deb --root-owner-group --build $root "kinetty_${version}_$architecture.deb"
rm -rf debian
