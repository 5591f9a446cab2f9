import pytest
import soundfile
from click.testing import CliRunner

from moderator.cli.main import moderator
from moderator.table.listing import listing
from moderator.table.store import Store
from tests.support.models import link_models


def demo(*options):
    return CliRunner().invoke(moderator, ["demo", *map(str, options)])


@pytest.mark.lengthy
def test_the_players_are_heard_by_a_real_recogniser_and_the_sound_is_saved(home, tmp_path):
    link_models(home, "vosk")
    run = demo("--save", tmp_path / "demo.flac")
    assert run.exit_code == 0 and run.output.endswith("\nEmma wins!\n")
    assert "Emma, 4. Alice and David, 3. Ben, 2. Carol, 0." in run.output
    assert run.output.count(" says: ") > 3 * run.output.count(" types: ")
    assert soundfile.info(tmp_path / "demo.flac").duration > 120
    assert not listing(Store())


@pytest.mark.parametrize(("code", "winner"), [("en", "Emma wins!"), ("zh", "老王")])
def test_with_no_recogniser_the_players_type_and_it_says_why(code, winner):
    run = demo("--language", code)
    lines = run.output.splitlines()
    assert run.exit_code == 0 and "moderator models get" in lines[0] and winner in lines[-1]


@pytest.mark.parametrize("name", ["demo.txt", "nowhere/demo.wav"])
def test_a_file_that_cannot_be_written_is_refused_before_the_game(tmp_path, name):
    run = demo("--save", tmp_path / name)
    assert run.exit_code == 1 and name in run.stderr and run.stdout == ""
