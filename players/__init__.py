"""Who someone is. Other apps add their parts of a player through `players.hooks`."""
