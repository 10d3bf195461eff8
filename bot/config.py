"""Typed settings."""

import re
from pathlib import Path
from typing import Any, Literal, Self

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

from bot.environment import (
    ENABLE_URL,
    ConfigError,
    EnableSource,
    default_home,
    expanded,
    read_variables,
)

TURN_ON_INTENT = (
    "Turn on Message Content Intent on the Bot page at https://discord.com/developers/applications "
    "and restart. Until then, guesses work by button, /guess and mention."
)


class Settings(BaseModel):
    """Everything that an operator can set. .env.example explains each."""

    model_config = ConfigDict(extra="ignore", frozen=True)

    token: SecretStr | None = None
    home: Path = Field(default_factory=default_home)
    enable: str = ENABLE_URL
    word_changes: Path | None = None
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
        """The SQLite file."""
        return self.home / "wordhive.db"

    @property
    def logins(self) -> Path:
        """The file that counts this process's logins."""
        return self.home / "locks" / f"logins-{self.shards[0]}.txt"

    @property
    def enable_source(self) -> EnableSource:
        """Where ENABLE comes from."""
        return EnableSource(self.enable, self.home)

    @property
    def shards(self) -> tuple[int, ...]:
        """The shards that this process runs."""
        return self.shard_ids or tuple(range(self.shard_count))

    @property
    def share(self) -> float:
        """This process's part of the bot, and so of the limits that Discord sets for all of it."""
        return len(self.shards) / self.shard_count

    def shard_of(self, server_id: int) -> int:
        """The shard that Discord sends a server's events to."""
        return (server_id >> 22) % self.shard_count

    def shard_for(self, server_id: int, *, in_dm: bool) -> int:
        """The shard that a game's events come to. Discord sends DMs to shard 0."""
        return 0 if in_dm else self.shard_of(server_id)

    @field_validator("token", mode="before")
    @classmethod
    def _token(cls, value: Any) -> Any:
        if not isinstance(value, str):
            return value
        token = value.removeprefix("Bot ")
        if not re.fullmatch(r"[!-~]*", token):
            raise ValueError("a token has no spaces or accents; copy it again from the Bot page")
        return token or None

    @field_validator("home", "word_changes")
    @classmethod
    def _expand(cls, value: Path | None) -> Path | None:
        return value and expanded(value)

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
    variables = read_variables()
    given = {
        field: variables[_variable(field)]
        for field, declared in Settings.model_fields.items()
        if _variable(field) in variables and not declared.exclude
    }
    try:
        return Settings.model_validate(given)
    except ValidationError as error:
        fault = error.errors()[0]
        variable = _variable(str(fault["loc"][0]) if fault["loc"] else "shard_ids")
        reason = fault["msg"].removeprefix("Value error, ")
        raise ConfigError(f"{variable} is not valid: {reason[0].lower()}{reason[1:]}.") from None


def unknown_variables() -> list[str]:
    """Those that look like Wordhive's and set nothing, as a misspelt one does."""
    return sorted(read_variables().keys() - map(_variable, Settings.model_fields))


def _variable(field: str) -> str:
    return "DISCORD_TOKEN" if field == "token" else f"WORDHIVE_{field.upper()}"
