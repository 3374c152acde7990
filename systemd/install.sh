#!/usr/bin/env bash
# Installs, upgrades or removes bunco-hw on Raspberry Pi OS. See docs/maker/install.md.
set -euo pipefail
shopt -s nullglob
umask 022 # whatever the caller's is, the service's user must be able to read what this writes

clone=$(dirname "$(dirname "$(realpath "$0")")")
# The system's own Python is the one that can see apt's lgpio.
python=${PYTHON:-/usr/bin/python3}
readonly PACKAGES=(python3-venv python3-lgpio alsa-utils)
readonly HOTSPOT_PACKAGES=(network-manager dnsmasq-base)
readonly INCLUDE='include bunco-hw.txt'
readonly SERIAL_CONSOLE='console=(serial0|ttyAMA0|ttyS0)[^[:space:]]*'
readonly WEB_UNIT=bunco-hw-web.service HOTSPOT_UNIT=bunco-hw-hotspot.service
readonly WEB_UNITS=("$WEB_UNIT" bunco-hw-doctor{.socket,@.service})
readonly HOTSPOT_UNITS=(bunco-hw-card.service "$HOTSPOT_UNIT" bunco-hw-portal{.socket,@.service})
readonly OUR_MARK='# bunco-hw: cloud-init would hold up a start with no network.'

root='' kit='' dry_run=false uninstalling=false for_sd_card=false
web_option='' # --web, --no-web, or neither to keep things as they are
hotspot_option='' # --hotspot, --no-hotspot, or neither
must_reboot=false
unfinished=() # a venv that is still being built, to remove if the script stops early

usage() {
    cat <<END
Usage: sudo $0 [--dry-run] [--root DIR] [--web | --no-web] [--hotspot | --no-hotspot] KIT
       sudo $0 [--dry-run] [--root DIR] --uninstall

Installs bunco-hw as a service, or upgrades it. Edited files and stored nights are kept.

  KIT          the path of a wiring file, or one of: $(kit_names)
               Leave it out to upgrade and keep the present wiring.
  --web        add the scoreboard and the host's page, on port 8080. Upgrades keep them.
  --no-web     remove them
  --hotspot    add the pages, and make a Wi-Fi hotspot when no known one is in reach
  --no-hotspot remove the hotspot
  --card       for make-image.sh: --hotspot and phones, on a system that is not running
  --dry-run    print each step and change nothing
  --uninstall  remove the program, and keep the wiring, the party and the nights
  --root DIR   work under DIR, leaving this system's packages, users and services alone
END
}

fail() {
    echo "install.sh: $2" >&2
    exit "$1"
}

# Every change goes through run or put, so those two are all that --dry-run has to stop.
run() {
    if $dry_run; then echo "would run: $*"; else "$@"; fi
}

# Runs a command that acts on the running system. It is skipped under --root and --card.
run_live() {
    [[ -n $root ]] || $for_sd_card || run "$@"
}

# put FILE: replaces it with standard input in one step, so a power cut cannot leave half of it.
put() {
    local text
    text=$(cat && echo .) # $(...) would strip trailing newlines, so a dot follows them
    text=${text%.}
    if cmp -s "$1" <(printf %s "$text"); then return; fi
    if [[ $1 == "$boot"/*.txt ]]; then must_reboot=true; fi
    if $dry_run; then
        echo "would write $1"
        return
    fi
    mkdir -p "$(dirname "$1")"
    printf %s "$text" >"$1.part"
    sync "$1.part"
    mv "$1.part" "$1"
    sync "$1" # on FAT, the new name has an empty file until then
    echo "wrote $1"
}

# edit FILE SED-ARGUMENT...
edit() {
    local text
    text=$(sed -E "${@:2}" "$1" && echo .)
    put "$1" < <(printf %s "${text%.}")
}

is_edited() {
    [[ -e $1 ]] && ! cmp -s "$1" "$originals/${1##*/}"
}

# offer SOURCE FILE: installs a file that its owner may have edited since the last time.
offer() {
    local original=$originals/${2##*/}
    if ! is_edited "$2" || cmp -s "$1" "$2"; then
        put "$2" <"$1"
        put "$original" <"$1" >/dev/null
    elif cmp -s "$1" "$original"; then
        echo "kept your $2"
    else
        echo "kept your $2; to use the new one instead, move $2.new over it"
        put "$2.new" <"$1"
    fi
}

kit_names() {
    local file names=()
    for file in "$clone"/firmware_config/*.toml; do
        [[ $file == */party.toml ]] || names+=("$(basename "$file" .toml)")
    done
    echo "${names[*]}"
}

parse_arguments() {
    while (($#)); do
        case $1 in
        --dry-run) dry_run=true ;;
        --uninstall) uninstalling=true ;;
        --web | --no-web)
            [[ ${web_option:-$1} == "$1" ]] || fail 2 "give --web or --no-web, not both."
            web_option=$1
            ;;
        --hotspot | --no-hotspot)
            [[ ${hotspot_option:-$1} == "$1" ]] || fail 2 "give --hotspot or --no-hotspot, not both."
            hotspot_option=$1
            ;;
        --card) for_sd_card=true hotspot_option=--hotspot ;;
        --root)
            [[ -d ${2-} ]] || fail 2 "--root needs a folder that exists."
            root=$(realpath "$2")
            root=${root%/}
            shift
            ;;
        -h | --help) usage && exit ;;
        -*) fail 2 "there is no option $1. Try --help." ;;
        *)
            [[ -z $kit ]] || fail 2 "give one KIT, not both $kit and $1."
            kit=$1
            ;;
        esac
        shift
    done
    if $uninstalling && [[ -n $kit ]]; then fail 2 "--uninstall takes no KIT."; fi
    local option=${web_option:-$hotspot_option}
    if $uninstalling && [[ -n $option ]]; then fail 2 "--uninstall takes no $option."; fi
    if $for_sd_card; then kit=${kit:-phones}; fi
    if [[ $kit == phones || $hotspot_option == --hotspot ]]; then web_option=${web_option:---web}; fi
}

check_system() {
    if [[ $(dpkg --print-architecture 2>/dev/null) == armhf ]]; then
        fail 1 "this is a 32-bit system, for which msgspec is not built. Write the SD card again \
with Raspberry Pi OS Lite (64-bit)."
    fi
    if wants_hotspot && ! wants_web; then
        fail 2 "the hotspot leads to the pages, so --no-web needs --no-hotspot."
    fi
    local named
    named=$(sed -En 's/^kit *= *"([^"]*)".*/\1/p' "$boot/bunco-kit.toml" 2>/dev/null || true)
    if wants_hotspot && [[ -n $kit && -n $named && $kit != "$named" ]]; then
        fail 2 "$boot/bunco-kit.toml chooses the kit, and says $named. Change it there, or make \
it kit = \"\"."
    fi
}

wants_hotspot() {
    [[ $hotspot_option == --hotspot || (-z $hotspot_option && -e $units/$HOTSPOT_UNIT) ]]
}

wants_web() {
    [[ $web_option == --web || (-z $web_option && -e $units/$WEB_UNIT) ]]
}

# Prints the path of the wiring file that KIT stands for.
find_kit() {
    if [[ -z $kit ]]; then
        [[ -f $wiring ]] || fail 2 "give a KIT: a wiring file, or one of: $(kit_names)"
        echo "$wiring"
    elif [[ " $(kit_names) " == *" $kit "* && -f $clone/firmware_config/$kit.toml ]]; then
        echo "$clone/firmware_config/$kit.toml"
    elif [[ -f $kit ]]; then
        realpath "$kit"
    else
        fail 2 "there is no kit $kit. Give a wiring file, or one of: $(kit_names)"
    fi
}

install_packages() {
    local package missing=() wanted=("${PACKAGES[@]}")
    if wants_hotspot; then wanted+=("${HOTSPOT_PACKAGES[@]}"); fi
    for package in "${wanted[@]}"; do
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    if ((${#missing[@]})) && [[ -z $root ]]; then
        run apt-get update -qq
        run apt-get install -y -qq "${missing[@]}"
    fi
}

# build_venv DIR: builds a new venv beside the one in use, which a failed upgrade leaves working.
build_venv() {
    echo "Installing the Python packages, which can take a few minutes."
    unfinished=("$1")
    run "$python" -m venv --system-site-packages "$1"
    # Install from a copy, since pip would leave root's build files in the clone.
    run mkdir "$1/source"
    run cp -RL "$clone"/{pyproject.toml,README.md,bunco_hw,firmware_config} "$1/source"
    run "$1/bin/pip" install --quiet --disable-pip-version-check --no-cache-dir "$1/source" ||
        fail 1 "pip failed, so nothing was installed. Check the network and the Pi's date."
    run rm -r "$1/source"
}

# check_wiring VENV FILE
check_wiring() {
    $dry_run || "$1/bin/bunco-hw" check --wiring "$2" --party "$default_party" >/dev/null ||
        fail 2 "nothing was installed. Mend $2 and run this again."
}

switch_to_venv() {
    run sync -f "$1"
    run ln -sfT "${1##*/}" "$opt/venv"
    unfinished=()
    run mkdir -p "${command%/*}"
    run ln -sfn /opt/bunco-hw/venv/bin/bunco-hw "$command"
}

add_users() {
    local person=${SUDO_USER:-root}
    put "$sysusers" <"$clone/systemd/bunco-hw.sysusers"
    run systemd-sysusers --root="$root/" bunco-hw.conf
    # Only a user who exists is added to the group, since sysusers would create one who did not.
    if [[ $person != root ]] && grep -qs "^$person:" "$root/etc/passwd"; then
        run systemd-sysusers --root="$root/" --inline "m $person bunco-hw"
    fi
}

add_boot_settings() {
    local console
    offer "$clone/firmware_config/config.txt" "$fragment"
    if ! grep -q "^$INCLUDE" "$boot/config.txt"; then
        # Without [all], our line would belong to the file's last section, which may be for one model.
        put "$boot/config.txt" < <(awk 1 "$boot/config.txt" && printf '[all]\n%s\n' "$INCLUDE")
    fi
    # A serial console would hold GPIO14 and 15.
    if console=$(grep -Eos -m1 "$SERIAL_CONSOLE" "$boot/cmdline.txt"); then
        put "$originals/console" <<<"${console//$'\n'/ }" >/dev/null
        edit "$boot/cmdline.txt" "s/$SERIAL_CONSOLE ?//g"
    fi
}

remove_boot_settings() {
    # Our [all] is removed only if it ends the file, since lines added after ours may rely on it.
    edit "$boot/config.txt" -z "s/\[all\]\r?\n$INCLUDE\r?\n?$//; s/(^|\n)$INCLUDE\r?(\n|$)/\1/"
    if [[ -f $originals/console ]] && ! grep -Eq "$SERIAL_CONSOLE" "$boot/cmdline.txt"; then
        edit "$boot/cmdline.txt" "1s/^/$(<"$originals/console") /"
    fi
    is_edited "$fragment" || run rm -f "$fragment" "$originals/${fragment##*/}"
    run rm -f "$fragment.new" "$originals/console"
}

# cloud-init is there only to apply Raspberry Pi Imager's settings. It has done that by now, and on
# a ready SD card the kit file does that job.
keep_cloud_init_out() {
    if [[ -d ${no_cloud_init%/*} && ! -e $no_cloud_init ]]; then
        put "$no_cloud_init" <<<"$OUR_MARK"
    fi
}

add_hotspot() {
    local script chosen=''
    for script in hotspot.sh portal.sh; do
        put "$opt/$script" <"$clone/systemd/$script"
        run chmod +x "$opt/$script"
    done
    put "$dns" <"$clone/systemd/hotspot-dns.conf"
    run mkdir -p "$profiles"
    run rm -f "$root/etc/bunco-hw/card.sums" # so that this release applies the kit file anew
    if $for_sd_card; then
        chosen=phones
        # Without this, Raspberry Pi OS would offer its first account, at every start, to anyone
        # who plugs in a keyboard.
        put "$units/userconfig.service.d/bunco-hw.conf" < <(
            echo '[Unit]' && printf 'ConditionPathExists=|/boot/firmware/%s\n' userconf{,.txt}
        )
    fi
    [[ -e $boot/bunco-kit.toml ]] ||
        put "$boot/bunco-kit.toml" < <(sed "s/^kit = .*/kit = \"$chosen\"/" "$clone/systemd/bunco-kit.toml")
}

remove_hotspot() {
    [[ -e $dns ]] || return 0
    run rm -f "$opt"/{hotspot,portal}.sh "$profiles/bunco-hw-hotspot.nmconnection" \
        "$root"/etc/bunco-hw/{secrets.json,card.sums} "$boot"/bunco-{passwords,problem}.txt "$dns"
}

remove_unit() {
    [[ -e $units/$1 ]] || return 0
    [[ $1 == *@* ]] || run_live systemctl stop "$1"
    run systemctl --root="$root/" --quiet disable "$1"
    run rm "$units/$1"
}

enable_units() {
    local unit
    for unit; do
        [[ $unit == *@* ]] || run systemctl --root="$root/" --quiet enable "$unit"
    done
}

is_unwanted() {
    { [[ " ${WEB_UNITS[*]} " == *" $1 "* ]] && ! $with_web; } ||
        { [[ " ${HOTSPOT_UNITS[*]} " == *" $1 "* ]] && ! $with_hotspot; }
}

# Installs every wanted unit in systemd/. Only those named below are enabled, so a maker who adds
# a unit enables it by hand.
add_units() {
    local unit with_web=false with_hotspot=false
    if wants_web; then with_web=true; fi
    if wants_hotspot; then with_hotspot=true; fi
    for unit in "$clone"/systemd/*.{service,path,socket}; do
        if is_unwanted "${unit##*/}"; then
            remove_unit "${unit##*/}"
        else
            put "$units/${unit##*/}" <"$unit"
        fi
    done
    put "$rules" <"$clone/systemd/bunco-hw.rules"
    enable_units bunco-hw.service
    if $with_web; then enable_units bunco-hw-doctor.socket; fi
    # These are enabled only when their flag is given, so an upgrade leaves a disabled unit disabled.
    [[ $web_option != --web ]] || enable_units "$WEB_UNIT"
    [[ $hotspot_option != --hotspot ]] || enable_units "${HOTSPOT_UNITS[@]}"
    run_live systemctl daemon-reload
    run_live udevadm control --reload
    run_live udevadm trigger --subsystem-match={gpio,spidev,tty,usb-serial}
}

install_all() {
    local kit_file old venv=$opt/venv-$SRANDOM
    check_system
    kit_file=$(find_kit)
    install_packages
    build_venv "$venv"
    check_wiring "$venv" "$kit_file"
    if [[ $kit_file != "$wiring" ]] && is_edited "$wiring"; then check_wiring "$venv" "$wiring"; fi

    switch_to_venv "$venv"
    add_users
    [[ $kit_file == "$wiring" ]] || offer "$kit_file" "$wiring"
    [[ -e $party ]] || put "$party" <"$default_party"
    add_boot_settings
    keep_cloud_init_out
    if wants_hotspot; then add_hotspot; else remove_hotspot; fi
    add_units
    for old in "$opt"/venv-*; do
        [[ $old == "$venv" ]] || run rm -rf "$old"
    done
    run_live sync

    # Whatever is running came from a venv that has just gone.
    run_live systemctl try-restart 'bunco-hw*.service' || fail 1 "$(not_started)"
    if wants_web; then run_live systemctl start bunco-hw-doctor.socket; fi
    if [[ $hotspot_option == --hotspot ]]; then run_live systemctl start bunco-hw-card.service; fi
    if $for_sd_card; then
        return
    elif $must_reboot; then
        finish "Installed. Now restart the Pi, for the boot settings: sudo reboot"
    else
        run_live systemctl start bunco-hw.service || fail 1 "$(not_started)"
        [[ $web_option != --web ]] || run_live systemctl start "$WEB_UNIT"
        finish "Installed."
    fi
    if wants_web && ! $dry_run; then echo "The scoreboard's address is http://$HOSTNAME.local:8080/"; fi
    if wants_hotspot && ! $dry_run; then
        echo "From the next start, it has a hotspot. The passwords are in $boot/bunco-passwords.txt"
    fi
}

not_started() {
    echo "installed, but it did not start. Restart the Pi if you have not since the first" \
        "install. Otherwise see: journalctl -u bunco-hw -e"
}

uninstall_all() {
    local unit
    # Stop first, because ExecStopPost= needs the venv to switch the bell off.
    run_live systemctl stop 'bunco-hw*'
    # Remove only what this script installed. The same folders may hold a maker's own unit or clone.
    for unit in "$units"/bunco-hw*.{service,path,socket}; do
        [[ -e $clone/systemd/${unit##*/} ]] || continue
        run systemctl --root="$root/" --quiet disable "${unit##*/}"
        run rm "$unit"
    done
    remove_hotspot
    if grep -qsxF "$OUR_MARK" "$no_cloud_init"; then run rm "$no_cloud_init"; fi
    run rm -rf "$opt"/venv "$opt"/venv-* "$command" "$rules" "$sysusers"
    [[ ! -d $opt ]] || run rmdir --ignore-fail-on-non-empty "$opt"
    remove_boot_settings
    run_live systemctl daemon-reload
    run_live udevadm control --reload
    finish "Uninstalled. Kept $wiring, $party, the nights in $root/var/lib/bunco-hw," \
        "and the bunco-hw user who owns them. Restart the Pi to give back the pins."
}

finish() {
    if $dry_run; then echo "This was a dry run: nothing was changed."; else echo "$*"; fi
}

clean_up() {
    if ! $dry_run && ((${#unfinished[@]})); then
        rm -rf "${unfinished[@]}"
        rmdir "$opt" 2>/dev/null || true # unless an earlier install is in it
    fi
}

parse_arguments "$@"

boot=$root/boot/firmware
command=$root/usr/local/bin/bunco-hw
default_party=$clone/firmware_config/party.toml
dns=$root/etc/NetworkManager/dnsmasq-shared.d/bunco-hw.conf
fragment=$boot/bunco-hw.txt
no_cloud_init=$root/etc/cloud/cloud-init.disabled
opt=$root/opt/bunco-hw
originals=$root/etc/bunco-hw/.originals # copies of the files as installed, to tell whether a file has been edited
party=$boot/bunco-party.toml
profiles=$root/etc/NetworkManager/system-connections
rules=$root/etc/udev/rules.d/99-bunco-hw.rules
sysusers=$root/etc/sysusers.d/bunco-hw.conf
units=$root/etc/systemd/system
wiring=$root/etc/bunco-hw/wiring.toml

[[ -f $boot/config.txt ]] ||
    fail 1 "there is no $boot/config.txt. This needs Raspberry Pi OS, Bookworm or later."
$dry_run || ((EUID == 0)) || fail 1 "run this with sudo, or try --dry-run."

trap clean_up EXIT
if $uninstalling; then uninstall_all; else install_all; fi
