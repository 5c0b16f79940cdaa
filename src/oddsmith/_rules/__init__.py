"""What a game is written with, and the tables that it is played on."""
