"""`python -m bot.cli`, for where the `wordhive` script is not on the path."""

from bot.cli import main

main()
