import json

from click.testing import CliRunner

from moderator.cli.main import moderator
from moderator.settings import Settings
from moderator.speech.models.store import MANIFEST, whispers
from tests.support.models import link_models


def models(*arguments):
    return CliRunner().invoke(moderator, ["models", *arguments])


def test_the_list_tells_installed_available_and_damaged_models_apart(home):
    link_models(home, "vosk")
    (home / "models" / "copied").mkdir()
    listing = json.loads(models("list", "--json").stdout)
    states = {row["name"]: row["state"] for row in listing["models"]}
    assert (states["vosk-small-en"], states["whisper-small"]) == ("installed", "available")
    assert "copied: incomplete" in models("list").stdout


def test_getting_an_installed_model_is_harmless_and_removing_speaks_the_hosts_language(home):
    link_models(home, "vosk")
    assert models("get", "vosk-model-small-en-us-0.15").exit_code == 0
    Settings(language="zh-Hans").save()
    assert models("remove", "vosk-small-en").stdout == "vosk-small-en 已删除。\n"


def test_an_unknown_name_gets_one_line_with_the_known_ones():
    result = models("get", "wisper")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert "wisper" in result.stderr and "whisper-small" in result.stderr


def test_a_larger_whisper_is_used_only_when_the_host_chooses_it(home):
    link_models(home, "whisper")
    large = home / "models" / "whisper-large"
    large.mkdir()
    with (large / "model.bin").open("wb") as weights:
        weights.truncate(10**9)
    manifest = {"format": 1, "engine": "whisper", "languages": [], "fingerprints": []}
    (large / MANIFEST).write_text(json.dumps(manifest | {"files": {"model.bin": 10**9}}))
    assert whispers("en") == ["whisper-small", "whisper-large"]
    assert "moderator models use whisper-large" in models("list").stdout

    assert models("use", "Whisper-Large").exit_code == 0
    assert json.loads(models("list", "--json").stdout)["whisper"] == "whisper-large"
    models("remove", "whisper-large")
    assert whispers("en") == ["whisper-small"]


def test_only_an_installed_whisper_can_be_chosen(home):
    assert "models get whisper-small" in models("use", "whisper-base").stderr
    link_models(home, "both")
    result = models("use", "vosk-small-en")
    assert (result.exit_code, "whisper-small" in result.stderr) == (1, True)
