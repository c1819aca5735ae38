"""The computer's players: captains fight battles, and admirals run campaigns."""
