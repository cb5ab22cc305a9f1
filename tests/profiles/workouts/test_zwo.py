import re

import pytest

from profiles.workouts.builder import WorkoutError
from profiles.workouts.model import TextCue
from profiles.workouts.zwo import read_zwo
from tests.rigs.workouts import outline, steady, zwo, zwo_text

INTERVALS = '<IntervalsT Repeat="{}" OnDuration="30" OffDuration="15" OnPower="1.2" OffPower="0.5"/>'
MINUTE = steady(60, 1)


@pytest.mark.parametrize(
    ("block", "steps"),
    [
        ('<Warmup Duration="300" PowerLow="0.4" PowerHigh="0.75"/>', [(300, 80, 150)]),
        ('<Warmup Duration="300" Power="0.5"/>', [(300, 100, 100)]),
        ('<Cooldown Duration="60" PowerLow="0.75" PowerHigh="0.4"/>', [(60, 150, 80)]),
        ('<Cooldown Duration="60" PowerLow="0.4" PowerHigh="0.75"/>', [(60, 150, 80)]),
        ('<Ramp Duration="60" PowerLow="1" PowerHigh="0.75" Power="0.9"/>', [(60, 200, 150)]),
        ('<Ramp Duration="60" PowerLow="0" PowerHigh="0.5"/>', [(60, 0, 100)]),
        ('<SteadyState Duration="180.00002" Power="0.88" pace="0"/>', [(180, 176, 176)]),
        ('<SteadyState Duration="60" PowerLow="0.7" PowerHigh="0.8"/>', [(60, 150, 150)]),
        ('<SteadyState Duration="60" Power="0" PowerLow="0.7"/>', [(60, 140, 140)]),
        ('<SteadyState Duration="60" Zone="2"/>', [(60, 130, 130)]),
        ('<SolidState Duration=" 60 " Power="75 %"/>', [(60, 150, 150)]),
        (steady(60, "1,050"), [(60, 210, 210)]),
        (steady(60, 0), [(60, 0, 0)]),
        (steady(0, 1) + MINUTE, [(60, 200, 200)]),
        (
            '<Freeride Duration="60" FlatRoad="1"/><MaxEffort Duration="9"/>',
            [(60, None, None), (9, None, None)],
        ),
        (INTERVALS.replace('Repeat="{}"', ""), [(30, 240, 240), (15, 100, 100)]),
        (
            '<SteadyState Duration="45" Slope="4"/><Ramp Duration="5" Slope="-1"/>',
            [(45, None, None), (5, None, None)],
        ),
        ('<SteadyState Duration="45" Slope="4" Power="1"/>', [(45, 200, 200)]),
        (INTERVALS.format(2), [(30, 240, 240), (15, 100, 100)] * 2),
        ('<IntervalsT Repeat="2" OnDuration="30" OffDuration="0" OnPower="1"/>', [(30, 200, 200)] * 2),
        (
            '<IntervalsT Repeat="1" OnDuration="30" OffDuration="15" PowerOnLow="1" PowerOnHigh="1.2"'
            ' PowerOffZone="1"/>',
            [(30, 220, 220), (15, 100, 100)],
        ),
    ],
)
def test_each_block(block, steps):
    assert outline(zwo(block)) == steps


def test_an_ftp_override_fixes_the_watts():
    assert outline(zwo(MINUTE, head="<ftpOverride>100</ftpOverride>"), ftp_w=300) == [(60, 100, 100)]
    assert outline(zwo(MINUTE, head="<ftpOverride>0</ftpOverride>"), ftp_w=300) == [(60, 300, 300)]


def test_with_an_override_only_the_watts_are_limited():
    blocks = steady(60, 7.5), steady(10, "900%"), INTERVALS.format(1).replace("1.2", "6")
    workout = zwo(*blocks, head="<ftpOverride>80</ftpOverride>")
    assert [end_w for *_, end_w in outline(workout)] == [600, 720, 480, 40]


def test_a_message_placed_by_distance_in_a_timed_workout_is_placed_in_seconds():
    cues = '<textevent distoffset="0" message="a"/><textevent distoffset="25" message="b"/>'
    both = '<textevent distoffset="900" timeoffset="50" message="c"/>'
    workout = zwo(MINUTE, f'<FreeRide Duration="60">{cues}{both}</FreeRide>')
    assert [(cue.at_s, cue.text) for cue in workout.cues] == [(60, "a"), (85, "b"), (110, "c")]


def test_cadence_is_a_figure_or_a_range():
    workout = zwo(
        INTERVALS.format('1" Cadence="100" CadenceResting="85'),
        '<FreeRide Duration="5" CadenceLow="95" CadenceHigh="85"/><FreeRide Duration="5" Cadence="0"/>',
    )
    assert [step.cadence_rpm for step in workout.steps] == [(100, 100), (85, 85), (85, 95), None]


def test_cues_count_from_the_start_of_their_block():
    workout = zwo(
        MINUTE,
        '<FreeRide Duration="60"><TextEvent TimeOffset="30" Duration="3" message="b"/>',
        '<TextNotification timeOffset="5" text="a"/><gameplayevent camera="1"/></FreeRide>',
        '<textevent timeoffset="50" mssage="c"/>',
    )
    assert workout.cues == (TextCue(65, 10, "a"), TextCue(90, 3, "b"), TextCue(110, 10, "c"))
    assert [workout.text(at_s) for at_s in (0, 65, 74.9, 75, 91, 93)] == [None, "a", "a", None, "b", None]


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("Press & recover, R&D; <3 min at < 90%", "Press & recover, R&D; <3 min at < 90%"),
        ("caf&eacute;&nbsp;&amp; &#65; &unknown;", "café & A &unknown;"),
        ("<![CDATA[a &amp; <B>]]><!-- & <B -->", "a &amp; <B>"),
        ("one\n  <b>two</B> three", "one two three"),
        ("red\x9b\u202e&#27;", "red"),
        ("\U0001f6b4\u200d\u2640 a\u200cb", "\U0001f6b4\u200d\u2640 a\u200cb"),
        ("x" * 3000, "x" * 1997 + "..."),
    ],
    ids=range(7),
)
def test_a_description_is_one_line_of_plain_text(written, read):
    assert zwo(MINUTE, head=f"<description>{written}</description>").description == read


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (zwo_text(MINUTE, steady(60, 75)), 4, "Power '75' is too high. Give a share of FTP (0.75 is 75%)"),
        (zwo_text(steady("1,200", 1)), 3, "could be 1.2 or 1200 seconds"),
        (zwo_text(steady("5:00", 1)), 3, "Duration '5:00' is not a number"),
        (zwo_text(steady(60, "nan")), 3, "not a number"),
        (zwo_text(steady(-5, 1)), 3, "too low"),
        (zwo_text('<SteadyState Duration="60"/>'), 3, "no power"),
        (zwo_text('<IntervalsT OnDuration="60" Slope="3"/>'), 3, "only a Slope"),
        (zwo_text('<SteadyState Power="1"/>'), 3, "no Duration"),
        (zwo_text('<Ramp Duration="60" PowerLow="1"/>'), 3, "only one end"),
        (zwo_text('<Ramp Duration="60" duration="90"/>'), 3, "given twice"),
        (zwo_text('<Intervals Repeat="2"/>'), 3, "Did you mean <IntervalsT>?"),
        (zwo_text(INTERVALS.format(2.5)), 3, "whole number of repeats"),
        (zwo_text(INTERVALS.format(10**9)), 3, "from 1 to 200"),
        (zwo_text(*[INTERVALS.format(200)] * 3), 5, "past 6 hours"),
        (zwo_text(steady(0.01, 1) * 10_001), 3, "over 10000 steps"),
        (zwo_text('<textevent message="a"/>' * 2001), 3, "over 2000 messages"),
        (zwo_text(steady(60, 5), head="<ftpOverride>600</ftpOverride>"), 3, "over 2500 W"),
        (zwo_text('<FreeRide Duration="5">', MINUTE, "</FreeRide>"), 4, "inside the step of line 3"),
        (zwo_text('<FreeRide Duration="5">'), 4, "inside the <freeride> of line 3: mismatched tag"),
        (zwo_text("<a>" * 50), 3, "nested over 8"),
        (zwo_text(MINUTE, head=MINUTE), 1, "outside <workout>"),
        (zwo_text(MINUTE, head="<workout/>"), 2, "a second <workout>"),
        (zwo_text(MINUTE, head="<sportType>Run</sportType>"), 1, "the sport is 'run'"),
        (zwo_text(MINUTE, head="<durationType>distance</durationType>"), 1, "go by 'distance'"),
        ('\n<?xml version="1.0"?>\n<!DOCTYPE a [<!ENTITY b "c">]>' + zwo_text(MINUTE), 3, "DOCTYPE"),
        ("<html></html>", 1, "not <workout_file>"),
        (zwo_text(), None, "nothing to ride"),
    ],
    ids=lambda value: str(value)[:25],
)
def test_a_refusal_names_the_line_and_the_cause(text, line, cause):
    with pytest.raises(WorkoutError, match=re.escape(cause)) as refused:
        read_zwo(text, "")
    assert refused.value.line == line


def test_both_lines_of_a_message_are_shown():
    lines = '<textevent timeoffset="5" message="Sit up and"/><textevent timeoffset="5" message="breathe"/>'
    assert zwo(f'<FreeRide Duration="60">{lines}</FreeRide>').text(6) == "Sit up and breathe"
