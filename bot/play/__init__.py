"""What the bot does, without Discord: each module joins the rules to the store."""
