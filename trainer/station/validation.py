"""What is wrong with a message, for whoever sent it."""

from pydantic import ValidationError

from trainer.text import one_line


def describe_validation_error(error: ValidationError) -> str:
    fault = error.errors()[0]
    if not fault["loc"]:
        return one_line(f"{fault['msg']}. Send one JSON object.")
    field = one_line(str(fault["loc"][0]))[:40]
    if fault["type"] == "extra_forbidden":
        return f"There is no field `{field}`. Check its spelling, or leave it out."
    return one_line(f"`{field}`: {fault['msg']}.")
