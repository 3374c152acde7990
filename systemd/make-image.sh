#!/usr/bin/env bash
# Turns a Raspberry Pi OS Lite (64-bit) image into a ready SD card. See docs/maker/install.md.
set -euo pipefail

clone=$(dirname "$(dirname "$(realpath "$0")")")
readonly EXTRA_SPACE=600M
readonly SECTOR=512

fail() {
    echo "make-image.sh: $2" >&2
    exit "$1"
}

check_arguments() {
    (($# == 2)) || fail 2 "give BASE, a downloaded .img or .img.xz, and then the image to make."
    [[ -f $1 ]] || fail 2 "there is no file '$1'. Download Raspberry Pi OS Lite (64-bit)."
    [[ ! -e $2 ]] || fail 2 "$2 is there already. Remove it, or give another name."
    ((EUID == 0)) || fail 1 "run this with sudo: it mounts the image."
    local program programs=(sfdisk losetup e2fsck resize2fs unshare xz mcopy)
    [[ $(uname -m) == aarch64 ]] || programs+=(qemu-aarch64-static)
    for program in "${programs[@]}"; do
        command -v "$program" >/dev/null ||
            fail 1 "first: sudo apt install fdisk e2fsprogs mtools xz-utils qemu-user-static"
    done
}

# start_of N: prints where partition N starts, in bytes.
start_of() {
    echo $(($(partx --noheadings --output START --nr "$1" "$partial") * SECTOR))
}

copy_and_mount() {
    echo "Copying $base"
    if [[ $base == *.xz ]]; then xz -dc "$base" >"$partial"; else cp --sparse=always "$base" "$partial"; fi
    [[ $(partx --noheadings --output TYPE "$partial" 2>/dev/null | xargs) == '0xc 0x83' ]] ||
        fail 2 "$base does not have the two partitions of Raspberry Pi OS."
    truncate --size "+$EXTRA_SPACE" "$partial"
    sfdisk --quiet --no-reread --no-tell-kernel -N 2 "$partial" <<<', +'
    device=$(losetup --find --show --offset "$(start_of 2)" "$partial")
    e2fsck -fp "$device" >/dev/null || (($? == 1))
    resize2fs "$device" 2>&1 | tail -n 2
    mount "$device" "$root"
    [[ -d $root/boot/firmware ]] || fail 2 "$base is older than Bookworm."
    # The boot partition is copied to a folder and back, since not every kernel can mount FAT.
    mcopy -smn -i "$partial@@$(start_of 1)" '::*' "$boot"
    mount --bind "$boot" "$root/boot/firmware"
}

save_boot_files() {
    mcopy -sm -D o -i "$partial@@$(start_of 1)" "$boot"/* ::
}

# Whatever is in the base is on every SD card, so it must hold nothing secret.
check_base() {
    [[ -e $root/usr/lib/ld-linux-aarch64.so.1 ]] || fail 2 "$base is not a 64-bit system."
    if grep -Eqs '^[0-9a-f]{32}' "$root/etc/machine-id" || grep -Eq '^[^:]*:\$' "$root/etc/shadow"; then
        fail 2 "$base has been started, or given a password. Use one as it was downloaded."
    fi
}

# In namespaces of its own, so that its mounts and the emulator end with it.
install_inside() {
    local name settings=(PATH=/usr/sbin:/usr/bin LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive)
    settings+=(QEMU_CPU=cortex-a53) # as with-arm64.sh has it
    for name in PIP_INDEX_URL {http,https,no}_proxy; do
        if [[ -n ${!name-} ]]; then settings+=("$name=${!name}"); fi
    done
    unshare --mount-proc --pid --fork --kill-child "$clone/systemd/image-chroot.sh" "$root" \
        /usr/bin/env -i "${settings[@]}" PIP_CERT=/run/ca-certificates.crt SYSTEMD_OFFLINE=1 \
        /run/clone/systemd/install.sh --card
}

# Packages may have made these as they were installed. Each SD card makes its own.
remove_identity() {
    printf '%s' "$machine_id" >"$root/etc/machine-id"
    [[ -L $root/var/lib/dbus/machine-id ]] || rm -f "$root/var/lib/dbus/machine-id"
    rm -f "$root"/etc/ssh/ssh_host_* "$root"/var/lib/systemd/{random-seed,credential.secret} \
        "$root/var/lib/NetworkManager/secret_key" "$root"/var/cache/apt/archives/*.deb
    echo bunco >"$root/etc/hostname"
    sed -i '/^127\.0\.1\.1/d' "$root/etc/hosts"
    printf '127.0.1.1\tbunco\n' >>"$root/etc/hosts"
}

let_go() {
    if mountpoint --quiet "$root"; then umount --recursive "$root"; fi
    if [[ -n $device ]]; then losetup --detach "$device"; fi
    device=''
}

check_arguments "$@"
base=$1 image=$2 partial=$2.part device=''
root=$(mktemp --directory) boot=$(mktemp --directory)
trap 'let_go; rmdir "$root"; rm -rf "$partial" "$boot"' EXIT

copy_and_mount
check_base
machine_id=$(cat "$root/etc/machine-id" 2>/dev/null || true)
install_inside
remove_identity
let_go
save_boot_files
chown "${SUDO_UID:-0}:${SUDO_GID:-0}" "$partial"
mv "$partial" "$image"
echo "Made $image. Write it to an SD card with Raspberry Pi Imager's \"Use custom\"."
