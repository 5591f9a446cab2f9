#!/bin/sh
# Double-click to set the moderator up, the first time, and start it.
exec /bin/sh "$(dirname "$0")/start-linux.sh" "$@"
