"""What is plugged in right now, through miniaudio. PortAudio's list is frozen while it plays."""

import sys
from dataclasses import dataclass, field
from typing import Any

from moderator.speech.audio.devices import hide_library_noise


@dataclass(frozen=True)
class Plug:
    name: str
    is_default: bool
    # The system's own name for it, such as PulseAudio's "alsa_output.usb-....analog-stereo".
    address: bytes
    handle: Any = field(compare=False)

    @property
    def is_monitor(self) -> bool:
        """PulseAudio offers each speaker's sound as if it were a microphone."""
        return self.address.endswith(b".monitor")


@dataclass(frozen=True)
class Plugs:
    inputs: tuple[Plug, ...] = ()
    outputs: tuple[Plug, ...] = ()
    backend: Any = None

    @property
    def default_input(self) -> Plug | None:
        return next((plug for plug in self.inputs if plug.is_default), None)


def plugs() -> Plugs:
    """Empty when no sound system answers."""
    hide_library_noise()
    from miniaudio import Backend, ffi, lib

    native = {"win32": [Backend.WASAPI], "darwin": [Backend.COREAUDIO]}
    for backend in native.get(sys.platform, [Backend.PULSEAUDIO, Backend.ALSA]):
        # miniaudio.Devices opens every device to describe it, and doesn't tell the default.
        context, backends = ffi.new("ma_context*"), ffi.new("ma_backend[]", [backend.value])
        if lib.ma_context_init(backends, 1, ffi.NULL, context) != lib.MA_SUCCESS:
            continue
        try:
            outputs, inputs = ffi.new("ma_device_info**"), ffi.new("ma_device_info**")
            output_count, input_count = ffi.new("ma_uint32*"), ffi.new("ma_uint32*")
            lib.ma_context_get_devices(context, outputs, output_count, inputs, input_count)
            return Plugs(
                tuple(_plug(ffi, inputs[0][n]) for n in range(input_count[0])),
                tuple(_plug(ffi, outputs[0][n]) for n in range(output_count[0])),
                backend,
            )
        finally:
            lib.ma_context_uninit(context)
    return Plugs()


def _plug(ffi: Any, info: Any) -> Plug:
    handle = ffi.new("ma_device_id*", info.id)
    name = ffi.string(info.name).decode(errors="replace")
    return Plug(name, bool(info.isDefault), bytes(ffi.buffer(handle)).rstrip(b"\0"), handle)
