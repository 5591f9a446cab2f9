#!/bin/sh
# Sets the moderator up, the first time, and starts it. Where no Python will do, it offers to get one.
here=$(dirname "$0")
system=$(uname -s)
export MODERATOR_COMMAND="${MODERATOR_COMMAND:-sh scripts/start-linux.sh}"

say() {
    for key; do cat "$here"/../prompts/*/launcher/"$key.txt" >&2; done
}

fail() {
    say "$@"
    exit 1
}

pinned() {
    sed -n "s/^$1 //p" "$here/python-downloads.txt"
}

fetch() {
    if command -v curl >/dev/null; then
        curl --fail --location --progress-bar --retry 3 --connect-timeout 20 \
            --speed-limit 1000 --speed-time 60 --output "$2" "$1"
    else
        wget --quiet --show-progress --tries=4 --timeout=20 --output-document="$2" "$1"
    fi
}

checksum() {
    if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi
}

get_python() {
    pin=$(pinned "$system-$(uname -m)")
    [ -n "$pin" ] || fail other_computer
    say ask
    read -r answer
    case $answer in [yY]*) ;; *) fail declined by_hand ;; esac
    # It is unpacked beside its place and then renamed, so that half a Python is never found.
    work=$home/python.unfinished
    (umask 077 && rm -rf "$work" && mkdir -p "$work") || fail not_saved
    say downloading
    for site in ${MODERATOR_PYTHON_MIRROR:-$(pinned site) $(pinned second_site)}; do
        fetch "${site%/}/${pin#* }" "$work/python.tar.gz" || continue
        arrived=$(checksum <"$work/python.tar.gz")
        [ "${arrived%% *}" = "${pin%% *}" ] || continue
        { tar -xzf "$work/python.tar.gz" -C "$work" && rm -rf "$home/python" &&
            mv "$work/python" "$home/python"; } || fail not_saved
        rm -rf "$work"
        return
    done
    rm -rf "$work"
    fail not_downloaded by_hand
}

# Beside the games and models, so that it outlasts a move or an update of this folder.
home=${XDG_DATA_HOME:-$HOME/.local/share}/moderator
if [ "$system" = Darwin ]; then
    home="$HOME/Library/Application Support/moderator"
    macos=$(sw_vers -productVersion)
    [ "${macos%%.*}" -ge 13 ] || fail old_mac
fi
own=$home/python/bin/python3

objection=
for name in "$own" python3.13 python3.14 python3.12 python3.11 python3; do
    python=$(command -v "$name") || continue
    # Apple's own is too old, and asks to install the developer tools.
    [ "$python" = /usr/bin/python3 ] && [ "$system" = Darwin ] && continue
    said=$("$python" "$here/suitable_python.py" </dev/null 2>/dev/null) &&
        exec "$python" "$here/start.py" "$@"
    objection=${said:-$objection}
done
[ -z "$objection" ] || printf '%s\n\n' "$objection" >&2
get_python
"$own" "$here/suitable_python.py" >&2 || fail other_computer
exec "$own" "$here/start.py" "$@"
