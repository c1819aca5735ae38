"""Missions: dealing them, fighting their battles, judging them, and the war on land that they serve."""
