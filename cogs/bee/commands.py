"""/bee, /guess and /hint, and the buttons on a game's messages."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.bee import guessing
from bot.bee.clues import next_clue
from bot.bee.games import GAME_OVER
from bot.bee.rules.model import Difficulty, Ending, Game, Mode
from bot.bee.rules.progress import GameState
from bot.bee.rules.reading import read_guess
from bot.bee.starting import Wish, plan_game
from bot.solver import InputError
from cogs.bee.screens import hints, reveal, verdicts
from cogs.ui.actions import STALE, Act, ask, button, confirmation, custom_id, handles, typed
from cogs.ui.errors import explaining, logged
from cogs.ui.feature import Feature, choices, milliseconds, now, player, server_id, where_the_bot_is
from cogs.ui.screen import Interaction, Screen, hold, show, think
from cogs.ui.text import listed


class Bee(Feature):
    """The Spelling Bee."""

    @app_commands.command(description="Start a Spelling Bee here, or bring back its scoreboard")
    @app_commands.describe(
        difficulty="How many answers there are, and how rare",
        mode="Together: one shared game. Solo: everyone solves it secretly",
        minutes="Make it a timed round",
        letters="Your own seven letters, center first",
        word="A pangram to build the puzzle around. The channel won't see it",
    )
    @app_commands.choices(difficulty=choices(Difficulty), mode=choices(Mode))
    @where_the_bot_is
    @explaining
    async def bee(
        self,
        interaction: Interaction,
        difficulty: str | None = None,
        mode: str | None = None,
        minutes: app_commands.Range[int, 1, 1440] | None = None,
        letters: str | None = None,
        word: str | None = None,
    ) -> None:
        """Start a game, or show the one that is running."""
        game = self.bot.games.running_in(interaction.channel_id or 0)
        wish = Wish(
            interaction.channel_id or 0,
            interaction.user.id,
            interaction.guild_id is None,
            letters,
            word,
            Difficulty(difficulty) if difficulty else None,
            Mode(mode) if mode else None,
            minutes,
        )
        if game is None:
            await self._start(interaction, wish)
        elif word:  # a public answer would show the command's options
            await show(
                interaction, "A game is running here. End it first, then send your word again."
            )
            await self.bot.scoreboards.bring_down(game)
        else:
            await think(interaction, private=False)
            await self.bot.scoreboards.present(game, interaction)
            if any((difficulty, mode, minutes, letters)):
                note = "A game is running here, so I brought it back. End it to start another."
                await interaction.followup.send(note, ephemeral=True)

    async def _start(self, interaction: Interaction, wish: Wish) -> None:
        bot = self.bot
        server = await bot.servers.get(server_id(interaction))
        here = {interaction.channel_id, getattr(interaction.channel, "parent_id", None)}
        if server.channels and here.isdisjoint(server.channels):
            await show(
                interaction, f"Games start in {listed([f'<#{id_}>' for id_ in server.channels])}."
            )
            return
        new = await plan_game(bot.db, bot.workers, server, wish, now())
        if bot.games.in_play(server.id, new.puzzle.honeycomb, mode=Mode.SOLO):
            raise InputError("A solo game here has those letters, and this one would spoil it.")
        if wish.word and not bot.outlet.can_post(new):
            raise InputError(
                "I may not post here, so I can't start a game without showing your word."
            )
        await think(interaction, private=bool(wish.word))
        game = await bot.games.start(new, now())
        if game.deadline:
            bot.alarm.wake_by(game.deadline)
        if wish.word:
            await bot.scoreboards.refresh(game)
            await show(interaction, "Your puzzle is up. Nobody else can see your word.")
        else:
            await bot.scoreboards.present(game, interaction)

    @app_commands.command(description="Guess privately, and hear exactly why a word misses")
    @app_commands.describe(word="One word, or several")
    @where_the_bot_is
    @explaining
    async def guess(self, interaction: Interaction, word: str) -> None:
        """Guess from the keyboard."""
        await self._guess(interaction, self._running(interaction), word)

    @app_commands.command(description="Hints about the words that are still missing")
    @app_commands.describe(clue="Add a clue for one word, or one more letter of it")
    @where_the_bot_is
    @explaining
    async def hint(self, interaction: Interaction, clue: bool = False) -> None:
        """Hints from the keyboard."""
        game = self._running(interaction)
        await think(interaction)
        await self._hints(interaction, game, clue=clue)

    @handles(Act.GUESS)
    async def open_form(self, interaction: Interaction, game_id: int) -> None:
        """Ask for words."""
        game = self._running(interaction, game_id)
        letters = f"[{game.honeycomb[0]}] {' '.join(game.honeycomb[1:])}"
        box: discord.ui.TextInput[discord.ui.View] = discord.ui.TextInput(
            custom_id="words", placeholder="One word, or several", max_length=1000
        )
        await ask(interaction, "Guess", letters, box, custom_id(Act.GUESSED, game.id))

    @handles(Act.GUESSED)
    async def read_form(self, interaction: Interaction, game_id: int) -> None:
        """Score the form's words."""
        await self._guess(interaction, self._running(interaction, game_id), typed(interaction))

    @handles(Act.SHUFFLE)
    async def shuffle(self, interaction: Interaction, game_id: int) -> None:
        """Rearrange the outer letters."""
        game = self._running(interaction, game_id)
        await hold(interaction)
        await self.bot.games.shuffle(game)
        await self.bot.scoreboards.redraw(game, interaction)

    @handles(Act.HINTS)
    async def show_hints(self, interaction: Interaction, game_id: int) -> None:
        """Show what is missing."""
        game = self._running(interaction, game_id)
        await think(interaction)
        await self._hints(interaction, game, clue=False)

    @handles(Act.CLUE)
    async def give_clue(self, interaction: Interaction, game_id: int) -> None:
        """Add a clue to the hints, or a letter to the clue."""
        game = self._running(interaction, game_id)
        await hold(interaction)
        await self._hints(interaction, game, clue=True)

    @handles(Act.FOUND)
    async def show_found(self, interaction: Interaction, game_id: int) -> None:
        """List the finds."""
        await think(interaction)
        state = await self._state(interaction, game_id)
        await show(interaction, reveal.found_words(state, interaction.user.id, 0))

    @handles(Act.FOUND_PAGE)
    async def turn_found(self, interaction: Interaction, game_id: int, page: int) -> None:
        """Turn a page of the finds."""
        await hold(interaction)
        state = await self._state(interaction, game_id)
        await show(interaction, reveal.found_words(state, interaction.user.id, page))

    @handles(Act.END)
    async def ask_to_end(self, interaction: Interaction, game_id: int) -> None:
        """Confirm before ending."""
        await think(interaction)
        await self._endable(interaction, game_id)
        row = confirmation("End the game", Act.END_NOW, game_id, owner=interaction.user.id)
        await show(
            interaction, Screen("End this game for everybody and reveal its words?", rows=[row])
        )

    @handles(Act.END_NOW)
    async def end(self, interaction: Interaction, game_id: int) -> None:
        """End the game and reveal it."""
        await hold(interaction)
        game = await self._endable(interaction, game_id)
        await self.bot.games.end(game, Ending.BY_HAND, now())
        await logged(show(interaction, "Game ended."), "confirm the end of a game")
        await self.bot.scoreboards.refresh(game, asker=interaction)

    @handles(Act.CARD)
    async def show_card(self, interaction: Interaction, game_id: int) -> None:
        """Show a player their result."""
        await think(interaction)
        share = button("Share", Act.SHARE_CARD, game_id, owner=interaction.user.id)
        await show(interaction, replace(await self._card(interaction, game_id), rows=[[share]]))

    @handles(Act.SHARE_CARD)
    async def share_card(self, interaction: Interaction, game_id: int) -> None:
        """Post a player's result."""
        await think(interaction, private=False)
        await show(interaction, await self._card(interaction, game_id))

    async def _guess(self, interaction: Interaction, game: Game, text: str) -> None:
        words = read_guess(text, game.honeycomb, addressed=True)
        if not words:
            raise InputError("I see no word in that. Words are made of letters.")
        # Guess again updates its own message, so that a long solo game leaves no pile of them.
        source = interaction.message
        await (hold if source and source.flags.ephemeral else think)(interaction)
        sent_at = milliseconds(interaction.created_at)
        guess = guessing.Guess(
            player(interaction.user), words, interaction.id, sent_at, in_order=False
        )
        turn = await guessing.play(self.bot.games, game, guess)
        if turn is None:
            raise InputError("That came in too late for its game, so it wasn't scored.")
        self.bot.scoreboards.after(turn, cheer=True)
        await show(interaction, verdicts.explanation(turn))

    async def _hints(self, interaction: Interaction, game: Game, *, clue: bool) -> None:
        state, player_id = await self.bot.games.state(game.id), interaction.user.id
        given = await next_clue(self.bot.db, self.bot.workers, state, player_id) if clue else None
        await show(interaction, hints.game_hints(state, player_id, given))

    async def _card(self, interaction: Interaction, game_id: int) -> Screen:
        state = await self._state(interaction, game_id)
        return await self.bot.workers.quick(lambda: reveal.result_card(state, interaction.user.id))

    async def _endable(self, interaction: Interaction, game_id: int) -> Game:
        game, may = self._running(interaction, game_id), interaction.permissions
        moderator = may.manage_guild or may.manage_messages
        await self.bot.games.check_may_end(game, interaction.user.id, moderator, now())
        return game

    def _running(self, interaction: Interaction, game_id: int | None = None) -> Game:
        """The game in the interaction's channel, which must be the one that a button names."""
        game = self.bot.games.running_in(interaction.channel_id or 0)
        if game is None or game_id not in (None, game.id):
            raise InputError(
                GAME_OVER if game_id else "No game is running here. Start one with /bee."
            )
        return game

    async def _state(self, interaction: Interaction, game_id: int) -> GameState:
        state = await self.bot.games.state(game_id)
        if state.game.channel_id != interaction.channel_id:
            raise InputError(STALE)
        return state
