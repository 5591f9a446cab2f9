"""The `moderator` command, run in this process."""

import json

from click.testing import CliRunner

from moderator.cli.main import moderator


def run(*arguments):
    return CliRunner().invoke(moderator, list(map(str, arguments)), catch_exceptions=False)


def printed(*arguments):
    result = run(*arguments)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def as_json(*arguments):
    return json.loads(printed(*arguments, "--json"))


def refusal(*arguments):
    """Bad input gets one line on standard error, nothing on standard output, and a failing exit."""
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    (message,) = result.stderr.splitlines()
    return message
