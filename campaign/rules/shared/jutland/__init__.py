"""What David Crook's two Jutland games share: classes, the gunnery table, torpedoes, criticals and the turn."""
