BAN = "players.ban_player"
RESET = "players.reset_player_name"
ERASE = "players.erase_player"
DISMISS = "players.dismiss_report"
ACTING = (BAN, RESET, ERASE, DISMISS)
VIEW_REPORTS = "players.view_report"
