import json

import pytest

from moderator.problem import Problem
from moderator.settings import Settings, load_settings
from tests.support.commands import refusal


@pytest.fixture
def file(home):
    home.mkdir()
    return home / "settings.json"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_hand_edited_file_needs_only_what_differs(file, encoding):
    file.write_text('{\r\n"language": "ZH", "speed": 1, "speaker": "扬声器"}\r\n', encoding)
    assert load_settings() == Settings(language="zh-Hans", speaker="扬声器")


def test_saving_keeps_keys_that_this_version_does_not_know(file):
    file.write_text('{"note": "for room 12"}')
    Settings(speed=1.3).save()
    assert load_settings().speed == 1.3
    assert json.loads(file.read_bytes())["note"] == "for room 12"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"speed": 1.2,}', "line 1"),
        (b'{"speed": "fast"}', "from 0.5 to 2"),
        (b'{"speed": true}', "from 0.5 to 2"),
        (b'{"speed": NaN}', "from 0.5 to 2"),
        (b'{"family": "yes"}', '"family" has a value that cannot be used. Its usual value is true'),
        (b'{"language": "Klingon"}', '"language"'),
        (b'{"last_game": {"players": 5}}', '"last_game"'),
        (b'{"format": "one"}', '"format"'),
        (b'{"format": 2}', "newer version"),
        (b'{"speaker": "Kopfh\xf6rer"}', "UTF-8"),
        (b"[]", "not a settings file"),
    ],
)
def test_a_bad_file_is_named_with_the_cause_and_left_alone(file, content, cause):
    file.write_bytes(content)
    message = refusal("resume", "--speaker", "other")
    assert message.startswith(str(file)) and cause in message
    assert file.read_bytes() == content


def test_a_newer_version_s_file_is_never_written_over(file):
    settings = load_settings()
    file.write_text('{"format": 2}')
    with pytest.raises(Problem, match="newer version"):
        settings.save()
    assert file.read_text() == '{"format": 2}'
