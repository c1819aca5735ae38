"""What every fleet action shares: the turn, orders to fire, victory and the commander's judgement."""
