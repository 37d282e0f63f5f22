"""`mondegreen demo`"""


def demo() -> None:
    """Train on the packaged example and show recognition errors being corrected."""
    from mondegreen.cli.demo import run_demo

    run_demo()
