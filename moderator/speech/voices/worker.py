"""The process in which a voice runs, so that one which hangs or crashes can be replaced.

Each request is a line of JSON on standard input, never a command line. Each reply is a line of
JSON, then that many bytes of sound. The worker ends when its standard input closes.
"""

import json
import os
import sys
from typing import Any, BinaryIO

from moderator.speech.voices import piper
from moderator.speech.voices.system import NoSuchVoice, SystemVoice


def _reply(pipe: BinaryIO, sound: bytes = b"", **header: Any) -> None:
    pipe.write(json.dumps({"bytes": len(sound), **header}).encode() + b"\n" + sound)
    pipe.flush()


def _serve_piper(pipe: BinaryIO) -> None:
    for line in sys.stdin.buffer:
        sound, rate = piper.speak(**json.loads(line))
        _reply(pipe, sound, rate=rate)


def _serve_system(pipe: BinaryIO) -> None:
    try:
        voice = SystemVoice()
    except Exception:
        _reply(pipe, lacks="engine")
        return
    if line := sys.stdin.buffer.readline():
        try:
            _reply(pipe, voice.speak(**json.loads(line)))
        except NoSuchVoice:
            _reply(pipe, lacks="voice")


if __name__ == "__main__":
    # The engines print, so replies get a copy of standard output to themselves.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    try:
        {"piper": _serve_piper, "system": _serve_system}[sys.argv[1]](replies)
    finally:
        # espeak's thread would keep the process alive.
        os._exit(0)
