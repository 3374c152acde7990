#!/usr/bin/env bash
# with-arm64.sh COMMAND...: runs it as root where arm64 programs work, changing nothing outside.
set -euo pipefail
readonly BINFMT=/proc/sys/fs/binfmt_misc

case $1 in
--unmapped)
    until grep -q . /proc/self/gid_map; do sleep 0.05; done
    # Only a program that starts after the ids are mapped has root's powers here.
    exec "$0" --mapped "${@:2}"
    ;;
--mapped)
    mount -t binfmt_misc binfmt_misc $BINFMT
    cat /usr/lib/binfmt.d/qemu-aarch64.conf >$BINFMT/register
    exec "${@:2}"
    ;;
esac

# A Zero 2 W's processor. QEMU's default one has pointer authentication, which is slow to emulate.
export QEMU_CPU=cortex-a53
if [[ $(uname -m) == aarch64 || -e $BINFMT/qemu-aarch64 ]]; then exec "$@"; fi

# From Linux 6.7, a user namespace can have a list of emulators of its own. Its ids are mapped from
# here, since unshare would want root to have an entry in /etc/subuid.
outside=$(readlink /proc/$$/ns/user)
{
    while [[ $(readlink /proc/$$/ns/user) == "$outside" ]]; do sleep 0.05; done
    echo '0 0 65536' >/proc/$$/uid_map
    echo '0 0 65536' >/proc/$$/gid_map
} &
exec unshare --user --mount "$0" --unmapped "$@"
