"""`python -m trainer.app` is the `trainer` command, for a launcher that knows only its Python."""

from trainer.app.cli import main

if __name__ == "__main__":
    main()
