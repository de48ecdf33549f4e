"""The one exception that users see."""


class GenusError(Exception):
    """A fault that the user can mend. Its message names the file or thing, the place and the cure."""
