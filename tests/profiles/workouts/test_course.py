import re

import pytest

from profiles.workouts.builder import WorkoutError
from profiles.workouts.course import read_course
from profiles.workouts.model import TextCue
from tests.rigs.workouts import outline


def course(points, header="", after="[END COURSE DATA]", usually_watts=True):
    """With a header of one line, the first point is on line 5."""
    text = f"[COURSE HEADER]\n{header}\n[END COURSE HEADER]\n[COURSE DATA]\n{points}\n{after}"
    return read_course(text, "unnamed", usually_watts=usually_watts)


@pytest.mark.parametrize(
    ("header", "usually_watts", "watts"),
    [
        ("", True, 125),
        ("", False, 250),
        ("MINUTES PERCENT", True, 250),
        (";minutes\tftp", True, 250),
        ("MINUTES WATTS", False, 125),
        ("FTP = 250", True, 100),
        ('"ftp\t250 W" ; tested in May', True, 100),
        ("FTP=0", True, 125),
        ("; FTP = 250\nMy FTP\n; minutes are rounded", True, 125),
        ("FTP = 250\nMINUTES PERCENT", True, 250),
        ("FTP = 250 watts", True, 100),
        ("FTP (W) = 250", True, 100),
        ("FTP250", True, 100),
        ("F.T.P. - 250 W", True, 100),
        ("FTP = 250\nOld FTP = 200", True, 100),
        ("FPT = 250", False, 250),
        ("# FPT = 250\nTSS = 75\nERGDBID=455\nHold 95% of FTP for 20\nTime trial\nEasy watts", True, 125),
        ("% FTP 95\nTop 10", True, 125),
        ("Mins Percent", True, 250),
        ("TIME,WATTS", False, 125),
    ],
)
def test_the_header_then_the_suffix_says_the_unit(header, usually_watts, watts):
    assert outline(course("0 125\n1 125", header, usually_watts=usually_watts)) == [(60, watts, watts)]


@pytest.mark.parametrize(
    "header",
    [
        "Rider FTP: 300",
        "Threshold Power = 300",
        "CP = 300",
        "CP60=300W",
        "Critical Power (W): 300.0",
        "Functional Threshold Power = 300 watts (tested in May)",
        "athlete_ftp\t300",
        '"Threshold","300"',
        "Author's eFTP = 300 ; a guess",
        "Threshold 300 W",
        "FTP = 0\nCP = 300",
        "CP = 300\nMLSS = 280\nSchwelle = 290",
    ],
)
def test_an_ftp_under_another_name_scales_the_watts(header):
    assert outline(course("0 360\n1 360", header), ftp_w=120) == [(60, 144, 144)]


@pytest.mark.parametrize(
    "header",
    [
        "Schwelle = 300",
        "Leistung: 90 W",
        "100% = 300",
        "Target power = 300",
        "Based on an FTP of 300 W",
        "PTF=300",
    ],
)
def test_a_setting_that_could_be_the_ftp_is_refused_with_its_line(header):
    with pytest.raises(WorkoutError, match="may be the FTP") as refused:
        course("0 360\n1 360", f"VERSION = 2\n{header}")
    assert refused.value.line == 3


def test_settings_that_are_plainly_something_else_are_passed_over():
    header = (
        "FILE NAME = 300.erg\nTSS = 120\nWeight = 102\nThreshold HR = 165\nLTHR: 165\nMax power = 400\n"
        "NP = 220\nkJ = 650\nDuration = 120\nCreated = 12/05/2024\nStart: 10:30\nGear = 34\nFTP = 0\n"
        "Intensity = 105%\nLimit = 170 bpm\nSweet spot 120\nBuild = 20240"
    )
    assert outline(course("0 250\n1 250", header)) == [(60, 250, 250)]


@pytest.mark.parametrize(
    "points",
    [
        "0 100\n1.5 200",
        "0,00;100\n;;\n1,50;200,0",
        "0.00,100\n1.50, 200,",
        '"0"\t"100"\n"1.500"\t"200"',
        "; easy\n0 100 ; 90 s\n# hard\n1.5 200 // top",
        "MINUTES PERCENT\n0 50\n1.5 100",
        "SECONDS WATTS\n0 100\n90 200W",
        "Secs Watts\n0 100\n90 200",
        "0 50%\n1.5 100 %",
        "0 100 Warm up\n0.75 LAP one\n1.5 200",
    ],
)
def test_points_as_people_write_them(points):
    assert outline(course(points)) == [(90, 100, 200)]


def test_rounded_minutes_become_whole_seconds_and_a_hundredth_is_a_jump():
    workout = course("0 300\n0.33 300\n0.34 100\n0.67 100\n0.68 300\n1 300")
    assert outline(workout) == [(20, 300, 300), (20, 100, 100), (20, 300, 300)]


def test_a_curve_drawn_finer_than_a_second_keeps_its_length():
    assert course("\n".join(f"{i / 100} {100 + i}" for i in range(101))).seconds == 60


def test_a_late_first_point_holds_from_the_start():
    assert outline(course("1 100\n2 200")) == [(60, 100, 100), (60, 100, 200)]


def test_messages():
    after = "[END COURSE DATA]\n[COURSE TEXT]\n; no\n30 Rep 3 of 5\n0\tGo; now\t8\n[END COURSE TEXT]"
    assert course("0 100\n1 100", after=after).cues == (
        TextCue(0, 8, "Go; now"),
        TextCue(30, 10, "Rep 3 of 5"),
    )


def test_trainerroads_further_columns_and_sections_are_passed_over():
    after = (
        "[END COURSE DATA]\n[COURSE TEXT]\n5\tUp, 2\t8\t14\t255\n[END COURSE TEXT]\n"
        "[INTERVAL DATA]\n0\t60\tFirst\n0\t30\t\n[END INTERVAL DATA]\n[MODE DATA]\n[END MODE DATA]"
    )
    workout = course("0 100\n1 100", after=after)
    assert (outline(workout), workout.cues) == ([(60, 100, 100)], (TextCue(5, 8, "Up, 2"),))


@pytest.mark.parametrize(
    ("written", "line", "cause"),
    [
        ({"points": "0 100\n1 1,200"}, 6, "could be 1.2 or 1200 watts"),
        ({"points": "0 100\n1 1 200"}, 6, "is not a point"),
        ({"points": "0,5,100"}, 5, "decimals or columns"),
        ({"points": "0:30 100"}, 5, "the time '0:30' is not a number"),
        ({"points": "0 100\n5 100\n3 100"}, 7, "earlier than on line 6"),
        ({"points": "0 100\n361 100"}, 6, "minutes from 0 to 360"),
        ({"points": "0 2501"}, 5, "watts from 0 to 2500"),
        ({"points": "0 501", "usually_watts": False}, 5, "percent of FTP from 0 to 500"),
        ({"points": "0 0.5\n1 1.2", "usually_watts": False}, 5, "75 for 75%"),
        ({"points": "0 100\n1 50%"}, 6, "between watts and a percentage"),
        ({"points": "0 100\n" * 30_001}, 30_005, "over 30000 points"),
        ({"points": "0 100", "header": "FTP = lots"}, 2, "FTP 'lots' is not a number"),
        ({"points": "0 100", "header": "FTP=200\nFTP=250"}, 3, "given twice"),
        ({"points": "0 100", "header": "FPT = 250"}, 2, "Write FTP = 250 to scale them"),
        ({"points": "0 100", "header": "Old FTP = 250 W"}, 2, "may be the FTP"),
        ({"points": "0 100", "header": "HOURS WATTS"}, 2, "MINUTES WATTS or MINUTES PERCENT"),
        ({"points": "0 100", "header": "DISTANCE GRADE WIND"}, 2, "MINUTES WATTS or MINUTES PERCENT"),
        ({"points": "0 100", "header": "MINUTES HR"}, 2, "the columns are 'MINUTES HR'"),
        ({"points": "0 100\n1 10", "after": ""}, 6, "cut short"),
        ({"points": "0 100", "after": "[END COURSE DATA]\n1 100"}, 7, "outside [COURSE DATA]"),
        ({"points": "0 100", "after": "[END COURSE DATA]\n[COURSE DATA]"}, 7, "a second"),
        ({"points": ""}, None, "no points"),
        ({"points": "0 100"}, None, "nothing to ride"),
    ],
)
def test_a_refusal_names_the_line_and_the_cause(written, line, cause):
    with pytest.raises(WorkoutError, match=re.escape(cause)) as refused:
        course(**written)
    assert refused.value.line == line
