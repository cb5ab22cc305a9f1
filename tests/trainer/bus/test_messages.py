from trainer.bus.messages import Command


def test_a_command_spells_its_choices_as_freely_as_the_command_line():
    sent = '{"id": 1, "action": "start", "format": "11V11", "level": "Semi Pro", "position": "LEFT_BACK"}'
    command = Command.model_validate_json(sent)
    assert (command.format, command.level, command.position) == ("11v11", "semi-pro", "left-back")
