"""What a bot needs in order to run unattended: backups, a health report, and a login limit."""
