"""The pretrained encoders, and the small models that Genus ships on top of them."""
