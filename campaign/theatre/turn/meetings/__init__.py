"""Meeting the enemy, from the search to what follows the battle."""
