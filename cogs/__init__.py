"""One thin cog per feature: read the options, call one function, show the result."""

from cogs.bee import Bee
from cogs.board.commands import BoardCommands
from cogs.board.controls import BoardControls
from cogs.events import Events
from cogs.help import Help
from cogs.hive import Hive
from cogs.privacy import Privacy
from cogs.rack import Rack
from cogs.settings import Settings
from cogs.standing import Standing
from cogs.words import Words

FEATURES = (
    Bee,
    BoardCommands,
    BoardControls,
    Events,
    Help,
    Hive,
    Privacy,
    Rack,
    Settings,
    Standing,
    Words,
)
