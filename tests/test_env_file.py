"""A line of .env sets what it says, or stops the bot with the variable's name."""

from pathlib import Path

import pytest

from bot.config import load_settings
from bot.environment import ConfigError


@pytest.mark.parametrize(
    "line",
    [
        "DISCORD_TOKEN: secret",
        "DISCORD_TOKEN:secret",
        "DISCORD_TOKEN secret",
        "set DISCORD_TOKEN=secret",
        'discord_token="secret',
        'DISCORD_TOKEN="secret\nWORDHIVE_CONTACT=me"',
        r'WORDHIVE_WWF_WORDS="C:\bots\new\secret.txt"',
    ],
)
def test_a_setting_that_would_be_lost_or_garbled_is_refused_without_its_value(line):
    Path(".env").write_text(f"WORDHIVE_BACKUPS=3\n\n{line}\n")
    with pytest.raises(ConfigError, match=r"^(DISCORD_TOKEN|WORDHIVE_WWF_WORDS) .*quotes") as error:
        load_settings()
    assert "secret" not in str(error.value)


@pytest.mark.parametrize("form", ["{}", "'{}'", "‘{}’", "“{}”", "{}  # mine"])
def test_a_windows_path_keeps_its_backslashes(form):
    path = r"C:\bots\new.txt"
    Path(".env").write_text(f"WORDHIVE_WWF_WORDS={form.format(path)}\n", "utf-8")
    assert load_settings().wwf_words == Path(path)


def test_comments_and_other_programs_lines_are_passed_over():
    Path(".env").write_text("# WORDHIVE_BACKUPS: 9\nset -a\nEDITOR\nWORDHIVE_BACKUPS=3\n")
    assert load_settings().backups == 3
