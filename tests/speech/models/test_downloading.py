import errno
import random
import shutil
import socket
import time
from dataclasses import replace

import pytest

from moderator.problem import Problem
from moderator.settings import Settings
from moderator.speech.models import catalogue, first_run, history, install
from moderator.speech.models.download import download
from moderator.speech.models.store import damaged, installed
from moderator.speech.recognisers.whisper.convert import WHISPER_FILES
from moderator.speech.voices import piper
from moderator.web.server.certificate import certificate_for
from tests.support.model_site import ModelSite
from tests.support.models import link_models, model_path

JUNK = bytes(range(256)) * 40
LARGE = random.Random(1).randbytes(2**20)


def left_behind(home):
    return [file.name for file in home.rglob("*") if file.is_file() and file.stat().st_size > 2000]


def test_a_download_is_counted_installed_and_not_repeated(server, vosk_zip, home):
    offer = server.offer("vosk-test", "vosk", {"model.zip": vosk_zip.read_bytes()})
    reports = []
    install.get(offer, reports.append)
    install.get(offer)

    assert [(each.name, each.engine, each.languages) for each in installed()] == [
        ("vosk-test", "vosk", ("en",))
    ]
    counts = [each.done_bytes for each in reports]
    assert counts == sorted(counts) and counts[0] == 0 and len(set(counts)) > 10
    assert [each.stage for each in reports[-2:]] == ["installing", "installed"]
    assert len(server.requests) == 1
    assert not left_behind(home / "models" / ".unfinished")


@pytest.mark.lengthy
def test_a_voice_comes_from_the_hub_without_the_users_token(server, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "made-up-for-this-test")
    files = {file.name: file.read_bytes() for file in model_path("piper-john").glob("voice.*")}
    reports = []
    model = install.get(server.offer("piper-test", "piper", files, hub=True), reports.append)

    assert (model.engine, model.languages) == ("piper", ("en",))
    assert len({each.done_bytes for each in reports}) > 3
    assert "made-up" not in str(server.requests)


@pytest.mark.parametrize("hub", [False, True])
@pytest.mark.parametrize("fault", ["corrupt", "error_page", "refused"])
def test_a_bad_download_is_named_and_leaves_nothing(server, home, fault, hub):
    offer = server.offer("vosk-test", "vosk", {"model.zip": JUNK}, hub=hub)
    server.faults["model.zip"] = fault
    with pytest.raises(Problem, match=r"model\.zip") as raised:
        install.get(offer)
    assert raised.value.key == f"models.{fault}"
    assert str(history.failures()["vosk-test"]) == str(raised.value)
    assert not installed() and not damaged() and not left_behind(home)


def test_a_connection_that_keeps_breaking_gives_one_bar_that_never_goes_back(server, tmp_path):
    offer = server.offer("test", "whisper", {"a.json": JUNK, "b.bin": LARGE}, hub=True)
    server.faults["b.bin"], counts = "flaky", []
    files = download(offer, tmp_path / "download", counts.append)
    assert [file.read_bytes() for file in files] == [JUNK, LARGE]
    assert counts == sorted(counts) and (counts[0], counts[-1]) == (0, offer.size)
    assert server.requests[0][0] == f"/maker/model/resolve/{offer.revision}/a.json"


@pytest.mark.parametrize("then", [None, "no_ranges"])
def test_what_has_arrived_outlasts_a_break_and_a_sign_in_page(server, tmp_path, then):
    offer, counts = server.offer("test", "whisper", {"b.bin": LARGE}, hub=True), []
    for fault in ("cut_off", "error_page"):
        server.faults["b.bin"] = fault
        with pytest.raises(Problem) as raised:
            download(offer, tmp_path / "download", lambda _: None)
        assert raised.value.key == f"models.{fault}"
    server.faults["b.bin"] = then
    assert download(offer, tmp_path / "download", counts.append)[0].read_bytes() == LARGE
    assert counts == sorted(counts) and counts[0] == len(LARGE) // 2
    assert server.requests[-1][1]["Range"] == f"bytes={counts[0]}-"


def test_a_download_that_will_not_install_is_not_fetched_twice(server):
    offer = server.offer("vosk-test", "vosk", {"model.zip": JUNK})
    for _ in range(2):
        with pytest.raises(Problem, match="not a folder"):
            install.get(offer)
    assert len(server.requests) == 1


def test_the_mirror_in_the_settings_goes_before_the_variable(server, tmp_path):
    Settings(mirror=f"{server.address}/mirror/").save()
    download(server.offer("test", "whisper", {"a": JUNK}, hub=True), tmp_path, lambda _: None)
    assert server.requests[0][0].startswith("/mirror/maker/model/")


@pytest.mark.parametrize(("asked", "waited"), [("3", 6), ("86400", 120), ("next week", 0)])
def test_a_busy_site_is_asked_again_when_it_says(server, tmp_path, monkeypatch, asked, waited):
    server.errors, server.retry_after, sleeps = [503, 429], asked, []
    monkeypatch.setattr(time, "sleep", sleeps.append)
    (file,) = download(server.offer("test", "vosk", {"a": JUNK}), tmp_path, lambda _: None)
    assert file.read_bytes() == JUNK and sum(sleeps) == waited


def test_a_certificate_that_only_the_system_trusts_is_enough(tmp_path, monkeypatch):
    certificate = certificate_for("127.0.0.1")
    for name in ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with ModelSite(certificate) as school:
        offer = school.offer("test", "vosk", {"a": JUNK})
        with pytest.raises(Problem, match="does not trust the certificate"):
            download(offer, tmp_path, lambda _: None)
        # This is where Linux looks for the system's certificates, and requests does not.
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert download(offer, tmp_path, lambda _: None)[0].read_bytes() == JUNK


@pytest.mark.parametrize("errors", [[], [404]])
def test_vosk_comes_from_the_mirror_or_else_from_its_own_site(server, tmp_path, errors):
    Settings(mirror=f"{server.address}/mirror").save()
    server.errors = list(errors)
    offer = server.offer("test", "vosk", {"a.zip": JUNK}, hub_copy="copies/zh/")
    assert download(offer, tmp_path, lambda _: None)[0].read_bytes() == JUNK
    asked = [path for path, _ in server.requests]
    assert asked == ["/mirror/copies/zh/a.zip", "/a.zip"][: len(errors) + 1]


def test_a_disk_without_room_is_refused_before_any_connection(server):
    offer = server.offer("vosk-test", "vosk", {"model.zip": JUNK})
    with pytest.raises(Problem, match="MB free"):
        install.get(replace(offer, files=(replace(offer.files[0], size=10**17),)))
    assert not server.requests


def test_a_disk_that_fills_during_the_install_leaves_no_model(vosk_zip, home, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "copyfile", full)
    with pytest.raises(Problem, match="No space left"):
        install.add(vosk_zip)
    assert not installed() and not left_behind(home)


@pytest.fixture
def usual(server, vosk_zip, monkeypatch):
    """A catalogue whose smaller model is at an address where nothing listens."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        nowhere = f"http://127.0.0.1:{closed.getsockname()[1]}/"
        whisper = server.offer("whisper-test", "whisper", {"w.zip": JUNK}, first_run=True)
        vosk = server.offer("vosk-test", "vosk", {"v.zip": vosk_zip.read_bytes()}, first_run=True)
        monkeypatch.setattr(catalogue, "offers", lambda: [vosk, replace(whisper, source=nowhere)])
        monkeypatch.delenv("MODERATOR_OFFLINE", raising=False)
        yield


@pytest.mark.lengthy
def test_the_first_run_gets_what_it_can_and_later_starts_try_nothing(usual):
    reports = []
    first_run.fetch_missing("en", reports.append)
    (failure,) = (each for each in reports if each.stage == "failed")
    assert (failure.name, failure.problem.key) == ("whisper-test", "models.unreachable")
    assert [model.name for model in installed()] == ["vosk-test"]

    assert first_run.to_fetch("en") == []
    assert [offer.name for offer in first_run.to_fetch("en", retry=True)] == ["whisper-test"]
    install.remove("vosk-test")
    assert first_run.to_fetch("en") == []


@pytest.mark.parametrize("errors", [[], [503] * 3])
def test_a_first_run_that_was_cut_off_or_put_off_goes_on_at_the_next_start(usual, server, errors):
    server.faults["v.zip"], server.errors = "cut_off", list(errors)
    first_run.fetch_missing("en", lambda _: None)
    assert [offer.name for offer in first_run.to_fetch("en")] == ["vosk-test"]


def test_a_first_run_that_was_interrupted_goes_on_at_the_next_start(usual, home):
    history.note_automatic()
    link_models(home, "vosk")
    assert [offer.name for offer in first_run.to_fetch("en")] == ["whisper-test"]


def test_nothing_is_fetched_for_somebody_who_installed_a_recogniser_by_hand(usual, home):
    link_models(home, "vosk")
    assert first_run.to_fetch("en") == []


def test_nothing_is_fetched_when_told_to_stay_offline(usual, monkeypatch):
    assert first_run.to_fetch("en")
    monkeypatch.setenv("MODERATOR_OFFLINE", "1")
    assert first_run.to_fetch("en") == []


def test_each_language_needs_only_its_own_models(monkeypatch):
    def lacking(code):
        return [offer.name for offer in first_run.lacking(code)]

    assert lacking("en") == ["vosk-small-en", "piper-ljspeech", "whisper-small"]
    assert lacking("zh-Hans") == ["vosk-small-cn", "whisper-small"]
    monkeypatch.setattr(piper, "is_installed", lambda: False)
    assert lacking("en") == ["vosk-small-en", "whisper-small"]


def test_the_catalogue_pins_every_file_that_is_needed():
    for offer in catalogue.offers():
        assert offer.licence and all(len(file.sha256) == 64 for file in offer.files)
        assert offer.source.startswith("https://") or len(offer.revision) == 40
        assert bool(offer.hub_copy) == offer.source.startswith("https://")
        if offer.engine == "whisper":
            assert {file.path for file in offer.files} == set(WHISPER_FILES)
