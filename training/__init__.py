"""Makes the models that Genus ships. Run `python -m training.train --help`."""
