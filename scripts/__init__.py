"""Long trials and chores. Run each as `python -m scripts.NAME`."""
