"""Forms, pickers and other boxes that open over a screen."""
