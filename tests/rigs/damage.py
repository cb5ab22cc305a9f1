"""What a failing disk, or a crash, does to a history."""

import shutil
import sqlite3
from contextlib import closing, contextmanager

from trainer.history.database.database import FILE_NAME, open_database
from trainer.history.database.pages import PAGE_BYTES


def overwrite(folder, place, content):
    with (folder / FILE_NAME).open("r+b") as file:
        file.seek(place)
        file.write(content)


def zero_page(folder, number):
    overwrite(folder, (number - 1) * PAGE_BYTES, bytes(PAGE_BYTES))


def zero_root(folder, name):
    """The page by which a table or an index is found. A small one has no other."""
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
        (root,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (name,)).fetchone()
    zero_page(folder, root)


def flip(folder, place, bit=0):
    overwrite(folder, place, bytes([(folder / FILE_NAME).read_bytes()[place] ^ 1 << bit]))


def place_of(folder, content):
    return (folder / FILE_NAME).read_bytes().index(content)


@contextmanager
def crashing(folder):
    """What is stored inside is left in the log, as by a process that was killed with the file open."""
    with open_database(folder):
        yield
        left = shutil.copytree(folder, folder.with_name("as-it-crashed"))
    shutil.rmtree(folder)
    left.rename(folder)
