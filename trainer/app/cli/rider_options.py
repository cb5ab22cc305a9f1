"""The options of `trainer rider`."""

from typing import Annotated

import typer

from profiles.names import PositionName

Name = Annotated[str, typer.Argument(metavar="NAME", help="The rider, in any letter case.")]
Ftp = Annotated[str | None, typer.Option(metavar="WATTS", help="Functional threshold power.")]
Weight = Annotated[str | None, typer.Option(metavar="KG", help="Body weight, or none.")]
Foot = Annotated[str | None, typer.Option(metavar="SIDE", help="The preferred foot: left or right.")]
Position = Annotated[str | None, typer.Option(metavar="NAME", help=f"One of {', '.join(PositionName)}.")]
LoadCap = Annotated[str | None, typer.Option(metavar="WATTS", help="The most the bike may ask, or none.")]
Layout = Annotated[
    str | None, typer.Option(metavar="NAME", help="left-right, right-left, left-only or right-only.")
]
Turning = Annotated[str | None, typer.Option(metavar="HOW", help="How the view turns: snap or smooth.")]
Vignette = Annotated[str | None, typer.Option(metavar="ON|OFF", help="Shade the view's edge in motion.")]
Sound = Annotated[str | None, typer.Option(metavar="ON|OFF", help="Sound in the headset.")]
EyeHeight = Annotated[str | None, typer.Option(metavar="METRES", help="Of the eyes above the grass.")]
Reach = Annotated[str | None, typer.Option(metavar="DEGREES", help="How far the head turns in comfort.")]
YawGain = Annotated[str | None, typer.Option(metavar="FACTOR", help="Multiplies each turn of the head.")]
