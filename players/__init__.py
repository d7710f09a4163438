"""Players, with their devices, notifications, blocks and reports. Other apps extend it by `players.hooks`."""
