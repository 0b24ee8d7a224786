"""The errors a user can cause or meet. Anything else that escapes is a bug."""


class WikirulesError(Exception):
    """Base of every error that is meant for the user to read."""


class InputError(WikirulesError):
    """A file or an argument cannot be used. The command line exits 2."""


class WikiError(WikirulesError):
    """The wiki could not be read. The command line exits 3."""


class UnreadableError(InputError):
    """Some content cannot be read. The caller, which knows the file, adds its name with `at`."""

    def at(self, name: str) -> InputError:
        return InputError(f"{name}: {self}")
