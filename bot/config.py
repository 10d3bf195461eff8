"""Typed settings, from the environment and a .env file in the working folder."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import platformdirs
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.solver.errors import InputError
from bot.solver.textfile import encoding_of, read_limited

ENABLE_URL = "https://norvig.com/ngrams/enable1.txt"
EXIT_CONFIG = 78


class ConfigError(Exception):
    """The operator must change something before the bot can run. The message says what."""


class Settings(BaseSettings):
    """Everything that an operator can set. .env.example explains each."""

    model_config = SettingsConfigDict(
        env_prefix="WORDHIVE_", env_ignore_empty=True, extra="ignore", frozen=True
    )

    token: SecretStr | None = Field(None, validation_alias="DISCORD_TOKEN")
    home: Path = Field(default_factory=lambda: platformdirs.user_data_path("wordhive", False))
    enable: str = ENABLE_URL
    offline: bool = False
    message_content: bool = True
    shard_count: int = Field(1, ge=1, le=4096)
    shard_ids: Annotated[tuple[int, ...] | None, NoDecode] = None
    request_rate: float = Field(50, ge=1, allow_inf_nan=False)
    edit_delay: float = Field(1.5, ge=0, le=60)
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"

    @property
    def database(self) -> Path:
        """The SQLite file."""
        return self.home / "wordhive.db"

    @property
    def shards(self) -> tuple[int, ...]:
        """The shards that this process runs."""
        return self.shard_ids or tuple(range(self.shard_count))

    def shard_of(self, server_id: int) -> int:
        """The shard that Discord sends a server's events to."""
        return (server_id >> 22) % self.shard_count

    @field_validator("*", mode="before")
    @classmethod
    def _unquote(cls, value: Any) -> Any:
        return value.strip().strip("\"'“”") if isinstance(value, str) else value

    @field_validator("token", mode="before")
    @classmethod
    def _token(cls, value: Any) -> Any:
        if not isinstance(value, str):
            return value
        token = cls._unquote(value).removeprefix("Bot ")
        if not re.fullmatch(r"[!-~]*", token):
            raise ValueError("a token has no spaces or accents; copy it again from the Bot page")
        return token or None

    @field_validator("home")
    @classmethod
    def _expand(cls, value: Path) -> Path:
        return value.expanduser()

    @field_validator("log_level", mode="before")
    @classmethod
    def _upper(cls, value: Any) -> Any:
        return value.upper() if isinstance(value, str) else value

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split(cls, value: Any) -> Any:
        if not isinstance(value, str):
            return value
        if re.search(r"[^0-9,\s\"'\[\]]", value):
            raise ValueError("list the shards as numbers with commas, like 0,1")
        return sorted({int(number) for number in re.findall("[0-9]+", value)})

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if max(self.shards) >= self.shard_count:
            raise ValueError(f"each must be less than WORDHIVE_SHARD_COUNT ({self.shard_count})")
        return self


def load_settings() -> Settings:
    """The settings, or a ConfigError that names the variable at fault."""
    env_file = Path(".env")
    try:
        return Settings(_env_file=env_file, _env_file_encoding=_encoding(env_file))
    except (InputError, UnicodeError):
        raise ConfigError("The .env file can't be read; save it as plain UTF-8 text.") from None
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0]).upper() if fault["loc"] else "SHARD_IDS"
        variable = name if name == "DISCORD_TOKEN" else f"WORDHIVE_{name}"
        reason = fault["msg"].removeprefix("Value error, ")
        raise ConfigError(f"{variable} is not valid: {reason[0].lower()}{reason[1:]}.") from None


def _encoding(env_file: Path) -> str:
    """Notepad and PowerShell do not always write UTF-8."""
    return encoding_of(read_limited(env_file)) if env_file.is_file() else "utf-8"
