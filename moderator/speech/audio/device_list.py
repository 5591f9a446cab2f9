"""What is plugged in right now, through miniaudio. PortAudio's list is frozen while it plays."""

import sys
from dataclasses import dataclass, field
from typing import Any

from moderator.speech.audio.devices import hide_library_noise, lock


@dataclass(frozen=True)
class SystemDevice:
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
class DeviceList:
    inputs: tuple[SystemDevice, ...] = ()
    outputs: tuple[SystemDevice, ...] = ()
    backend: Any = None

    @property
    def default_input(self) -> SystemDevice | None:
        return next((device for device in self.inputs if device.is_default), None)


def device_list() -> DeviceList:
    """Empty when no sound system answers."""
    hide_library_noise()
    with lock:
        return _ask_the_system()


def _ask_the_system() -> DeviceList:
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
            return DeviceList(
                tuple(_device(ffi, inputs[0][n]) for n in range(input_count[0])),
                tuple(_device(ffi, outputs[0][n]) for n in range(output_count[0])),
                backend,
            )
        finally:
            lib.ma_context_uninit(context)
    return DeviceList()


def _device(ffi: Any, info: Any) -> SystemDevice:
    handle = ffi.new("ma_device_id*", info.id)
    name = ffi.string(info.name).decode(errors="replace")
    return SystemDevice(name, bool(info.isDefault), bytes(ffi.buffer(handle)).rstrip(b"\0"), handle)
