"""What Windows and macOS do, reproduced on any system. on_windows.py has what needs Windows."""

import mimetypes
import sys
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace

import httpx
import ifaddr
import pytest
import vosk

from moderator.language import language_named
from moderator.settings import Settings
from moderator.speech.recognisers.vosk import Vosk
from moderator.speech.voices.system import SystemVoice, choose
from moderator.web.server.network import local_addresses
from tests.support.laptop import Laptop
from tests.support.models import model_path


def names(code):
    return language_named(code).data("sound.voice.system_names")


def test_vosk_loads_for_a_user_whose_name_is_not_ascii(tmp_path, monkeypatch):
    def as_on_windows(path, load=vosk.Model):
        return load(path.encode().decode("latin-1"))

    (tmp_path / "José 李明" / "Temp").mkdir(parents=True)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "José 李明" / "Temp"))
    monkeypatch.setattr(vosk, "Model", as_on_windows)
    before = Path.cwd()
    assert Vosk(model_path("vosk-small-en")).words("Hello", language_named()) == ("hello",)
    assert Path.cwd() == before


def test_scripts_and_styles_keep_their_types_whatever_the_registry_says():
    for suffix in (".js", ".css"):
        mimetypes.add_type("text/plain", suffix)
    with Laptop() as laptop:
        for file, kind in (("frame/page.js", "text/javascript"), ("frame/base.css", "text/css")):
            reply = httpx.get(f"{laptop.origin}/static/{file}", trust_env=False)
            assert reply.headers["content-type"].startswith(kind)


@pytest.mark.parametrize(
    ("name", "address", "is_for_phones"),
    [
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1", False),
        ("VMware Virtual Ethernet Adapter for VMnet8", "192.168.88.1", False),
        ("Hyper-V Virtual Ethernet Adapter", "172.27.0.1", False),
        ("TAP-Windows Adapter V9", "10.8.0.6", False),
        ("WireGuard Tunnel", "10.2.0.2", False),
        ("bridge100", "192.168.64.1", False),
        ("utun4", "10.9.0.2", False),
        ("docker0", "172.17.0.1", False),
        ("Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.1", True),
        ("bridge100", "192.168.2.1", True),
        ("Realtek PCIe GbE Family Controller", "192.168.1.7", True),
    ],
)
def test_the_qr_code_names_a_network_that_phones_are_on(name, address, is_for_phones, monkeypatch):
    adapters = [
        ifaddr.Adapter(each, each, [ifaddr.IP(ip, 24, each)])
        for each, ip in ((name, address), ("Intel(R) Wi-Fi 6 AX201 160MHz", "10.0.0.5"))
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert local_addresses() == [address] * is_for_phones + ["10.0.0.5"]


@pytest.mark.parametrize("quality", ["compact", "super-compact", "enhanced"])
def test_a_mac_speaks_with_its_usual_voice_and_not_a_novelty(quality):
    voices = [
        SimpleNamespace(id=f"com.apple.{name}", languages=[language])
        for name, language in (
            ("speech.synthesis.voice.Albert", "en_US"),
            ("eloquence.zh-CN.Eddy", "zh_CN"),
            (f"voice.{quality}.en-US.Samantha", "en_US"),
            (f"voice.{quality}.zh-CN.Tingting", "zh_CN"),
        )
    ]
    assert [choose(voices, names(code)) for code in ("en", "zh")] == [v.id for v in voices[2:]]


class SapiVoice:
    """SAPI's objects, under pyttsx3's real driver. A file gets the voice's id and its rate."""

    def __init__(self):
        self.Voice, self.Rate, self.AudioOutputStream = self.GetVoices()[0], 0, None

    def GetVoices(self):
        attributes = {"Bare": {}, "Acme": {"Language": "409;9"}, "Huihui": {"Language": "804"}}
        return [
            SimpleNamespace(Id=name, GetDescription=str, GetAttribute=each.__getitem__)
            for name, each in attributes.items()
        ]

    def Speak(self, text):
        Path(self.AudioOutputStream.file).write_text(f"{self.Voice.Id} {self.Rate}")


class SapiFile:
    def Open(self, file, mode):
        self.file = file

    def close(self):
        pass


@pytest.fixture
def say_on_windows(monkeypatch):
    import pyttsx3

    client = SimpleNamespace(
        CreateObject=lambda name: SapiFile() if "File" in name else SapiVoice(),
        GetEvents=lambda *_: None,
    )
    modules = {
        "comtypes": SimpleNamespace(client=client),
        "comtypes.client": client,
        "comtypes.gen": SimpleNamespace(SpeechLib=SimpleNamespace(SSFMCreateForWrite=3)),
        "pythoncom": SimpleNamespace(PumpWaitingMessages=lambda: None),
    }
    for name, module in modules.items():
        monkeypatch.setitem(sys.modules, name, module)
    monkeypatch.setattr(pyttsx3, "init", lambda: pyttsx3.Engine("sapi5"))

    def say(code="en", speed=1.0):
        rate = round(language_named(code).data("sound.voice.words_a_minute") * speed)
        with monkeypatch.context() as windows:
            windows.setattr(sys, "platform", "win32")
            voice, step = SystemVoice().speak("Hello", rate, names(code)).decode().split()
        return voice, int(step)

    yield say
    sys.modules.pop("pyttsx3.drivers.sapi5", None)


def test_one_odd_voice_on_windows_silences_no_other(say_on_windows):
    assert [say_on_windows(code)[0] for code in ("en", "zh")] == ["Acme", "Huihui"]


def test_nothing_waits_for_a_signal_that_sapi_never_gives(say_on_windows, monkeypatch):
    waits = []
    monkeypatch.setattr("threading.Event.wait", lambda _, seconds=None: waits.append(seconds))
    monkeypatch.setattr(time, "sleep", waits.append)
    assert say_on_windows() == ("Acme", 0) and waits == []


@pytest.mark.parametrize("direction", [-1, 1])
def test_each_slower_and_faster_is_heard_on_windows(say_on_windows, direction):
    settings, steps = Settings(), []
    for _ in range(5):
        steps.append(direction * say_on_windows(speed=settings.speed)[1])
        settings.change_speed(direction)
    assert steps == sorted(set(steps))
