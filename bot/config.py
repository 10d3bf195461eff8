"""The host's settings, which pydantic-settings reads from the environment and from .env."""

import os
import re
from pathlib import Path
from typing import Any, Literal, Self

import platformdirs
from dotenv.parser import parse_stream
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    HttpUrl,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import (
    BaseSettings,
    DotEnvSettingsSource,
    EnvSettingsSource,
    SettingsConfigDict,
)

from bot.environment import ConfigError, EnableSource, ListSources, expanded
from bot.solver.errors import InputError
from bot.solver.words.textfile import encoding_of, read_limited

ENABLE_URL = "https://norvig.com/ngrams/enable1.txt"
TURN_ON_INTENT = (
    "Turn on Message Content Intent on the Bot page at https://discord.com/developers/applications "
    "and restart. Until then, guesses work by button, /guess and mention."
)
_UNREADABLE_ENV_FILE = "The .env file can't be read; save it as plain text that you may read."


class Settings(BaseModel):
    """Everything that the host can set. .env.example explains each setting."""

    model_config = ConfigDict(extra="ignore", frozen=True)

    token: SecretStr | None = None
    home: Path = Field(
        default_factory=lambda: platformdirs.user_data_path("wordhive", appauthor=False)
    )
    enable: str = ENABLE_URL
    word_changes: Path | None = None
    wwf_words: Path | None = None
    scrabble_words: Path | None = None
    crossplay_words: Path | None = None
    offline: bool = False
    message_content: bool = True
    shard_count: int = Field(1, ge=1, le=4096)
    shard_ids: tuple[int, ...] | None = None
    request_rate: float = Field(50, ge=1, allow_inf_nan=False)
    edit_delay: float = Field(1.5, ge=0, le=60)
    thinking_seconds: float = Field(1.2, ge=0, le=5)
    backups: int = Field(7, ge=0, le=365)
    privacy_url: HttpUrl | None = None
    contact: str | None = Field(None, max_length=200)
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"
    #: No variable sets this. It is true when `message_content` is off against the host's wish.
    intent_was_refused: bool = Field(False, exclude=True)

    @property
    def database(self) -> Path:
        """The path of the SQLite database, in the data folder."""
        return self.home / "wordhive.db"

    @property
    def logins(self) -> Path:
        """The path of the file that records when this process logged in to Discord."""
        return self.home / "locks" / f"logins-{self.shards[0]}.txt"

    @property
    def enable_source(self) -> EnableSource:
        """Where the ENABLE word list is read from, and where a download of it is kept."""
        return EnableSource(self.enable, self.home)

    @property
    def list_sources(self) -> ListSources:
        """Where ENABLE is read from, and any word lists that the host has named for tile games."""
        files = {
            "wwf": self.wwf_words,
            "scrabble": self.scrabble_words,
            "crossplay": self.crossplay_words,
        }
        return ListSources(
            self.enable_source, tuple((game, path) for game, path in files.items() if path)
        )

    @property
    def shards(self) -> tuple[int, ...]:
        """The ids of the shards that this process runs, which by default are all of them."""
        return self.shard_ids or tuple(range(self.shard_count))

    @property
    def share(self) -> float:
        """The fraction of the bot's shards, and so of Discord's limits, that this process has."""
        return len(self.shards) / self.shard_count

    def shard_of(self, server_id: int) -> int:
        """Return the id of the shard that Discord sends a server's events to."""
        return (server_id >> 22) % self.shard_count

    def runs(self, server_id: int) -> bool:
        """Say whether this process has the shard that a server's events come to."""
        return self.shard_of(server_id) in self.shards

    @field_validator("token", mode="before")
    @classmethod
    def _tidy_token(cls, value: Any) -> Any:
        """Remove a leading "Bot " from the token, and refuse one that was copied wrongly."""
        if not isinstance(value, str):
            return value
        token = value.removeprefix("Bot ")
        if not re.fullmatch(r"[!-~]*", token):
            raise ValueError("a token has no spaces or accents; copy it again from the Bot page")
        return token or None

    @field_validator("home", "word_changes", "wwf_words", "scrabble_words", "crossplay_words")
    @classmethod
    def _expand_tilde(cls, value: Path | None) -> Path | None:
        """Replace a leading ~ in a path with the home folder."""
        return value and expanded(value)

    @field_validator("log_level", mode="before")
    @classmethod
    def _capitalize_level(cls, value: Any) -> Any:
        """Put the log level in upper case, so that it may be typed in any."""
        return value.upper() if isinstance(value, str) else value

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _read_shard_ids(cls, value: Any) -> Any:
        """Turn text such as "1,0" into sorted, distinct shard ids."""
        if not isinstance(value, str):
            return value
        if re.search(r"[^0-9,\s\"'\[\]]", value):
            raise ValueError("list the shards as numbers with commas, like 0,1")
        return sorted({int(number) for number in re.findall("[0-9]+", value)})

    @model_validator(mode="after")
    def _check_shards_exist(self) -> Self:
        """Refuse a shard id that is not below the shard count."""
        if max(self.shards) >= self.shard_count:
            raise ValueError(f"each must be less than WORDHIVE_SHARD_COUNT ({self.shard_count})")
        return self


def _variable_name(field: str) -> str:
    """Return the name of the environment variable that sets a field of Settings."""
    return "DISCORD_TOKEN" if field == "token" else f"WORDHIVE_{field.upper()}"


_VARIABLES = {
    _variable_name(name) for name, field in Settings.model_fields.items() if not field.exclude
}


class _SettingsFromVariables(Settings, BaseSettings):
    """Settings that fill themselves in. A plain `Settings`, as the demo makes, reads nothing."""

    model_config = SettingsConfigDict(
        alias_generator=_variable_name,
        env_ignore_empty=True,
        enable_decoding=False,
        extra="ignore",
        frozen=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _strip_quotes(cls, given: dict[str, str]) -> dict[str, str]:
        """Remove the spaces and quotes around each variable's value, and drop an empty one."""
        stripped = {
            name: given[name].strip().strip("\"'“”‘’") for name in given.keys() & _VARIABLES
        }
        return {name: value for name, value in stripped.items() if value}


def load_settings() -> Settings:
    """Read the settings from the environment and .env. Raise ConfigError naming a bad variable."""
    path, encoding = _find_env_file()
    try:
        if path:
            _check_env_lines(path, encoding)
        return _SettingsFromVariables(_env_file=path, _env_file_encoding=encoding)
    except UnicodeDecodeError:
        raise ConfigError(_UNREADABLE_ENV_FILE) from None
    except ValidationError as error:
        fault = error.errors()[0]
        variable = fault["loc"][0] if fault["loc"] else "WORDHIVE_SHARD_IDS"
        reason = fault["msg"].removeprefix("Value error, ")
        raise ConfigError(f"{variable} is not valid: {reason[0].lower()}{reason[1:]}.") from None


def unknown_variables() -> list[str]:
    """List the variables that look like Wordhive's but set nothing, such as a misspelt one."""
    path, encoding = _find_env_file()
    sources = (
        EnvSettingsSource(_SettingsFromVariables),
        DotEnvSettingsSource(_SettingsFromVariables, path, encoding),
    )
    unknown = {name.upper() for source in sources for name in source.env_vars} - _VARIABLES
    return sorted(name for name in unknown if name.startswith(("WORDHIVE_", "DISCORD_TOKEN")))


def _check_env_lines(path: Path, encoding: str | None) -> None:
    """Raise ConfigError if a setting's line in .env would be passed over, or its value garbled.

    The message names only the variable, since the line may hold the token.
    """
    with path.open(encoding=encoding) as file:
        lines = [line for line in parse_stream(file) if line.key or line.error]
    for line in lines:
        words = re.findall(r"\w+", (line.key or line.original.string).upper())
        name = next((word for word in words if word in _VARIABLES), None)
        if name and line.value is None:
            raise ConfigError(f"{name} can't be read in .env; write {name}=value, with no quotes.")
        # Between double quotes, the \b and the \n of C:\bots\new are control characters.
        if name and line.value and re.search(r"[\x00-\x1f]", line.value.strip()):
            raise ConfigError(f"{name} has a backslash or a line end in quotes; remove the quotes.")


def _find_env_file() -> tuple[Path | None, str | None]:
    """Return the path and the encoding of the working folder's .env, or two Nones without one."""
    path = Path(".env")
    # Another user's folder, as under sudo, is not this bot's if the environment says where that is.
    is_foreign = "WORDHIVE_HOME" in os.environ and not os.access(path, os.R_OK)
    if is_foreign or not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises in a closed folder)
        return None, None
    try:
        return path, encoding_of(read_limited(path))
    except InputError:
        raise ConfigError(_UNREADABLE_ENV_FILE) from None
