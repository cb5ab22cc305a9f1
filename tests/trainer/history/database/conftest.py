from tests.rigs.commands import data, trainer

__all__ = ["data", "trainer"]
