"""Pictures of the small games, kept apart so that each game's own file reads like its rule sheet."""
