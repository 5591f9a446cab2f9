import shutil
import sys
import zipfile

import pytest

from moderator.problem import Problem
from moderator.speech.models import install
from moderator.speech.models.store import MANIFEST, damaged, installed
from moderator.speech.recognisers.loading import load_recognisers
from tests.support.models import link_models, model_path


def copy_of(name, folder):
    return shutil.copytree(model_path(name), folder, ignore=shutil.ignore_patterns(MANIFEST))


def refusal(source):
    with pytest.raises(Problem) as raised:
        install.add(source)
    assert str(source) in str(raised.value)
    assert not installed()
    return raised.value


@pytest.mark.lengthy
def test_a_model_is_known_by_its_content_in_a_zip_or_a_misnamed_folder(vosk_zip, tmp_path):
    assert install.add(vosk_zip).name == "vosk-small-en"
    assert install.add(copy_of("vosk-small-en", tmp_path / "whisper-tiny")).name == "vosk-small-en"
    assert [(model.engine, model.languages) for model in installed()] == [("vosk", ("en",))]


@pytest.mark.lengthy
def test_a_vosk_model_outside_the_catalogue_is_known_by_the_phrase_that_it_hears(tmp_path):
    folder = copy_of("vosk-small-en", tmp_path / "vosk-model-small-cn-0.22")
    with (folder / "am/final.mdl").open("ab") as weights:
        weights.write(b"\n")
    model = install.add(folder)
    assert model.name.startswith("vosk-en-") and model.languages == ("en",)


@pytest.mark.lengthy
def test_a_converted_whisper_is_known_by_its_shape(tmp_path):
    (tmp_path / "anything").mkdir()
    for file in model_path("whisper-tiny").iterdir():
        if file.name != MANIFEST:
            (tmp_path / "anything" / file.name).symlink_to(file)
    model = install.add(tmp_path / "anything")
    assert (model.name, model.engine, model.languages) == ("whisper-tiny", "whisper", ())
    assert not (model.path / "model.bin").is_symlink()


def test_a_vosk_model_that_loads_and_cannot_hear_is_refused(tmp_path):
    folder = copy_of("vosk-small-en", tmp_path / "model")
    with (folder / "conf/mfcc.conf").open("a") as settings:
        settings.write("\n--low-freq=3000\n")
    assert refusal(folder).key == "models.does_not_hear"


@pytest.mark.lengthy
def test_a_whisper_that_loads_and_cannot_hear_is_refused(tmp_path):
    folder = copy_of("whisper-tiny", tmp_path / "model")
    weights = bytearray((folder / "model.bin").read_bytes())
    start = weights.index(b"encoder/conv1/weight\0") + 100
    weights[start : start + 80_000] = bytes(80_000)
    (folder / "model.bin").write_bytes(weights)
    assert refusal(folder).key == "models.does_not_hear"


def test_an_incomplete_folder_is_told_what_it_lacks(tmp_path):
    folder = copy_of("vosk-small-en", tmp_path / "model")
    (folder / "graph/Gr.fst").unlink()
    assert refusal(folder).values["lacking"] == "graph/Gr.fst"


def test_a_model_with_a_cut_off_file_is_refused_and_crashes_nothing(tmp_path):
    folder = copy_of("vosk-small-en", tmp_path / "model")
    (folder / "graph/HCLr.fst").write_bytes((folder / "graph/HCLr.fst").read_bytes()[:5000])
    assert refusal(folder).key == "models.does_not_load"


def test_a_hub_folder_with_other_weights_is_refused(tmp_path):
    for name in ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors"):
        (tmp_path / name).write_text("version https://git-lfs.github.com/spec/v1")
    assert refusal(tmp_path).key == "models.does_not_load"


@pytest.mark.parametrize("member", ["../out", "a/../../out", "..\\out", "C:/out", "{folder}/out"])
def test_an_archive_with_a_path_outside_its_folder_is_refused(tmp_path, member):
    with zipfile.ZipFile(tmp_path / "model.zip", "w") as zipped:
        zipped.writestr("am/final.mdl", "weights")
        zipped.writestr(zipfile.ZipInfo(member.format(folder=tmp_path)), "text")
    assert refusal(tmp_path / "model.zip").key == "models.escapes"
    assert not list(tmp_path.rglob("*out"))


def test_what_is_not_a_model_is_named_for_what_it_is(tmp_path, vosk_zip):
    (tmp_path / "page.zip").write_text("<html>Not found</html>")
    (tmp_path / "half.zip").write_bytes(vosk_zip.read_bytes()[:9000])
    for file in ("two/a/model.bin", "two/b/model.bin", "photos/cat.jpg"):
        (tmp_path / file).parent.mkdir(parents=True)
        (tmp_path / file).write_text("content")
    causes = {
        "page.zip": "not_zip",
        "half.zip": "broken_zip",
        "two": "several",
        "photos": "no_model",
        "absent": "not_found",
    }
    assert {name: refusal(tmp_path / name).key.partition(".")[2] for name in causes} == causes


@pytest.mark.lengthy
def test_a_model_that_lost_a_file_is_not_used_until_it_is_added_again(vosk_zip):
    model = install.add(vosk_zip)
    (model.path / "ivector/final.ie").write_bytes(b"")
    assert (installed(), damaged()) == ([], [model.path])
    assert [install.add(vosk_zip)] == installed() and not damaged()


def test_removing_is_repeatable_and_touches_only_the_store(home):
    link_models(home, "vosk")
    (home / "games").mkdir()
    assert install.remove("vosk-small-en") and not install.remove("vosk-small-en")
    with pytest.raises(Problem, match="no model called"):
        install.remove("../games")
    assert not installed() and (home / "games").exists()
    assert (model_path("vosk-small-en") / "am/final.mdl").exists()


@pytest.mark.parametrize(
    "kind", ["ImportError", pytest.param("OSError", marks=pytest.mark.lengthy)]
)
def test_a_blocked_library_is_not_taken_for_a_damaged_model(kind, tmp_path, home, monkeypatch):
    cause = "An Application Control policy has blocked this file."
    (tmp_path / "vosk.py").write_text(f"raise {kind}({cause!r})")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(Problem, match=f"not damaged.*Smart App Control.*{cause}"):
        install.add(model_path("vosk-small-en"))

    link_models(home, "vosk")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "vosk", raising=False)
    assert [problem.values for problem in load_recognisers("en").problems] == [{"cause": cause}]
