backend = sqlite3
