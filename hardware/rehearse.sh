#!/bin/bash
# Tries install.sh without a Pi, in a clean Debian Trixie root. Needs root and the network.
#
#     debootstrap --variant=minbase --include=systemd,ca-certificates trixie ROOT
#     hardware/rehearse.sh ROOT
set -euo pipefail

if [ "${1:-}" != --inside ]; then
    root=$(realpath "${1:?name a folder that debootstrap has filled}")
    grep -qx VERSION_CODENAME=trixie "$root/usr/lib/os-release"
    rm -rf "$root/checkout" && mkdir "$root/checkout"
    cd "$(dirname "$0")/.."
    git ls-files -z --cached --others --exclude-standard |
        tar --null --ignore-failed-read -T - -c | tar -x -C "$root/checkout"
    # Its own mounts and processes end with it.
    # shellcheck disable=SC2016
    exec unshare --mount --pid --fork sh -c '
        mount -t proc proc "$0/proc" && mount --rbind /dev "$0/dev" &&
        exec chroot "$0" env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin LANG=C.UTF-8 \
            /checkout/hardware/rehearse.sh --inside' "$root"
fi

holds() { if "${@:2}"; then echo "holds: $1"; else echo "FAILS: $1" && exit 1; fi; }
fails() { ! "$@"; }
installer() { /checkout/hardware/install.sh "$@" >/tmp/said 2>&1; }
said() { grep -qF -- "$1" /tmp/said; }
state() { find /etc /opt /usr/local /var/lib -type f -printf '%p %s %T@\n' | sort | sha256sum; }

# A package with one idle command, in place of one that only Raspberry Pi OS has.
stand_in() {
    mkdir -p "/tmp/$1/DEBIAN" "/tmp/$1/usr/bin"
    printf '%s\n' "Package: $1" "Version: 99" "Architecture: all" "Maintainer: none" \
        "Description: stand-in" >"/tmp/$1/DEBIAN/control"
    echo '#!/bin/sh' | install -m 755 /dev/stdin "/tmp/$1/usr/bin/$1"
    dpkg-deb --build "/tmp/$1" >/dev/null && dpkg -i "/tmp/$1.deb" >/dev/null
}

# As the unit would, but on a port of its own.
serves() {
    : >/tmp/served
    kiebitz serve --keep-going --host 127.0.0.1 --port 0 >/tmp/served 2>/tmp/said &
    until grep -q http /tmp/served; do kill -0 $! && sleep 1 || return; done
    python3 -c 'import sys, urllib.request as r; r.urlopen(sys.argv[1])' "$(grep -o 'http.*' /tmp/served)" &&
        kill $! && wait $!
}

# pip works out what a Pi would fetch, with Python and NumPy as they are here.
has_wheels_for_a_pi() {
    local pip=/opt/kiebitz/current/bin/pip platforms=(--platform manylinux2014_aarch64) glibc
    for glibc in {17..41}; do platforms+=(--platform "manylinux_2_${glibc}_aarch64"); done
    $pip download --quiet --dest /tmp/wheels --only-binary :all: "${platforms[@]}" \
        "numpy==$(python3 -c 'import numpy; print(numpy.__version__)')" /checkout
}

trap '[ $? = 0 ] || tail -n 20 /tmp/said' EXIT
printf '#!/bin/sh\nexit 101\n' | install -m 755 /dev/stdin /usr/sbin/policy-rc.d # start no daemon
stand_in python3-picamera2
stand_in python3-lgpio
stand_in raspi-config
wifi="Zur Łinde \$(id) 'x'"

holds "it refuses plain Debian" fails installer
holds "it says what it needs" said "needs 64-bit Raspberry Pi OS Trixie"
before=$(state)
holds "a dry run ends well" installer --any-system --dry-run --hotspot "$wifi"
holds "a dry run changes nothing" [ "$(state)" = "$before" ]

holds "it installs" installer --any-system --hotspot "$wifi" --buttons
holds "it tells the PIN" said "PIN is"
holds "it makes the card" grep -q %PDF /opt/kiebitz/card.pdf
holds "the Wi-Fi's name stays text" [ "$(cat /etc/kiebitz/wifi-name)" = "$wifi" ]
holds "systemd accepts the units" systemd-analyze verify --man=no /etc/systemd/system/kiebitz*.service
holds "the units are enabled" systemctl --quiet is-enabled kiebitz kiebitz-screen
holds "NumPy is the system's" fails compgen -G "/opt/kiebitz/current/lib/*/site-packages/numpy*"
holds "it serves with no camera and no pins" serves
holds "the data are the service's own" [ -z "$(find /var/lib/kiebitz ! -user kiebitz)" ]
holds "it backs up into root's folder" kiebitz backup "$(mktemp -d)/backup.zip"
holds "every dependency has an aarch64 wheel" has_wheels_for_a_pi

kept=$(cat /var/lib/kiebitz/{pin.json,evenings/*} /etc/kiebitz/* | sha256sum)
sed -i 's/^version = .*/version = "99"/' /checkout/pyproject.toml
holds "it runs again, as an upgrade" installer --any-system
holds "the new release is in use" compgen -G "/opt/kiebitz/current/lib/*/site-packages/kiebitz-99*"
holds "PIN, evenings, options and Wi-Fi stay" \
    [ "$(cat /var/lib/kiebitz/{pin.json,evenings/*} /etc/kiebitz/* | sha256sum)" = "$kept" ]
: >/checkout/models/reader.onnx
holds "a broken upgrade fails" fails installer --any-system
holds "the old release still serves" serves

holds "it uninstalls" installer --uninstall
holds "the evenings stay" test -f /var/lib/kiebitz/evenings/0001.sqlite
holds "it purges" installer --purge
holds "nothing is left" [ -z "$(find /etc /opt /usr/local /var/lib -name '*kiebitz*')" ]
