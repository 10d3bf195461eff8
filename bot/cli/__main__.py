"""Run `wordhive` as `python -m bot.cli`, for when its script is not on the path."""

from bot.cli import main

main()
