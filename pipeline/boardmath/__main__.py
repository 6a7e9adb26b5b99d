from boardmath.cli.stopping import run_until_stopped


def _command() -> None:
    # Imported late, so that Ctrl-C is heard from the start.
    from boardmath.cli import main

    main.main()


def main() -> None:
    run_until_stopped(_command)


if __name__ == "__main__":
    main()
