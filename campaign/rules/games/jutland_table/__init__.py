"""David Crook's later Jutland rules, for 1895 to 1920 on a measured table."""
