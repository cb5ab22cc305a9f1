"""A game played again from its set-up and input log alone."""

from sim.game import Game
from sim.inputs import logged_inputs


def replayed_hash(setup, input_log):
    game = Game(setup)
    for inputs in logged_inputs(input_log):
        game.step(inputs)
    return game.state_hash
