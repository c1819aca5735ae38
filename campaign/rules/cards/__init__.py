"""Reading a card under any rule set: its columns, its text, and a real ship's figures."""
