"""One thin cog per feature: read the options, call one function, show the result."""

from cogs.bee.commands import Bee
from cogs.bee.events import Events
from cogs.board.commands import BoardCommands
from cogs.board.controls import BoardControls
from cogs.help.commands import Help
from cogs.hive.commands import Hive
from cogs.rack.commands import Rack
from cogs.servers.privacy import Privacy
from cogs.settings.commands import Settings
from cogs.standing.commands import Standing
from cogs.words.commands import Words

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
