#!/bin/sh
# Sets the moderator up, the first time, and starts it.
here=$(dirname "$0")
for name in python3.13 python3.12 python3.11 python3; do
    python=$(command -v "$name") || continue
    # Apple's own is too old, and asks to install the developer tools.
    [ "$python" = /usr/bin/python3 ] && [ "$(uname)" = Darwin ] && continue
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' </dev/null 2>/dev/null; then
        exec "$python" "$here/start.py" "$@"
    fi
done
cat "$here"/../prompts/*/get-python.txt >&2
exit 1
