"""The bot as an opponent, at four levels. docs/opponent.md describes how each one plays."""

from bot.play.levels.choosing import DEFAULT_LEVEL, Level, choose_turn
from bot.play.levels.sight import Sight

__all__ = ["DEFAULT_LEVEL", "Level", "Sight", "choose_turn"]
