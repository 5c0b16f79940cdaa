"""The one way in which running many positions at once can fail."""


class Doubt(BaseException):
    """Something may not go as it would with plain values, or is not worth doing in bulk. The argument says what.

    No user ever sees one. Whoever catches it drops what the runner gave, and takes the positions one at a time.
    It is no Exception, so that nothing on the way up takes it for a mistake in the game.
    """
